import { picture, WORDS } from "./parts.js";

const links = (count, style = "") =>
  Array.from(
    { length: count },
    (_, n) =>
      `<a ${n === count - 1 ? 'id="it"' : ""} href="#${n}" style="display:inline-block;width:70px;${style}">Link ${n}</a>`,
  ).join("");

const fact = (text) =>
  `<span style="display:flex;font-size:14px"><svg width="16" height="16"><circle cx="8" cy="8" r="6"/></svg>${text}</span>`;

export const fires = {
  "the last link of a bar": `<nav style="width:300px">${links(5)}</nav>`,
  "the last button of a flex row": `<div style="display:flex;flex-wrap:wrap;gap:8px;width:260px">${links(4, "background:#dde")}</div>`,
  "the button of a search field": `<form style="width:280px"><label>Domain</label> <input style="width:190px"> <button id="it">Search</button></form>`,
  "the last of a row of logos": `<div style="width:400px">${picture(110, 100)} ${picture(120, 40)} ${picture(100, 60)} ${picture(130, 30, 'id="it"')}</div>`,
};

export const quiet = {
  "a switch that is set apart at the far end": `<div style="display:flex;flex-wrap:wrap;width:320px">${links(4)}<button style="margin-left:auto">Show resolved</button></div>`,
  "facts under a name": `<div style="display:flex;flex-wrap:wrap;gap:12px;width:330px">${["robin@example.com", "Finance", "Analyst", "Hired in May"].map(fact).join("")}</div>`,
  "a row that breaks evenly": `<nav style="width:230px">${links(6)}</nav>`,
  "links in a sentence": `<p style="width:290px">See ${links(2)} or else ${links(2)}</p>`,
  "a cloud of tags": `<div class="tags" style="width:300px">${links(5)}</div>`,
  "a grid of cards": `<div style="display:flex;flex-wrap:wrap">${`<div style="width:33%;height:140px"><a href="#c">Card</a> ${WORDS}</div>`.repeat(4)}</div>`,
  "an item that was given its own line": `<nav style="width:520px">${links(3)}<br><a href="#all">All</a></nav>`,
  "a column of links": `<nav style="display:flex;flex-direction:column">${links(4)}</nav>`,
  "a list in two columns": `<ul style="width:355px;padding:0">${'<li style="float:left;width:160px"><a href="#a">Meteor</a></li>'.repeat(3)}</ul>`,
};
