import { CARD, picture, WORDS } from "./parts.js";

export const fires = {
  "a long word in a card": `<div style="${CARD}"><p id="it">accounts.receivable.department@example.test</p></div>`,
  "a picture wider than its card": `<div style="${CARD}">${picture(300, 60, 'id="it"')}</div>`,
  "text below a box of fixed height": `<div id="it" style="width:200px;height:40px;background:#dde">${WORDS}</div>`,
  "a field that drops out of its bar": `<header style="height:50px;background:tomato"><div style="height:36px">Shop</div><input id="it" style="height:30px"></header>`,
  "a white label that leaves its button": `<a id="it" href="#a" style="display:block;width:80px;white-space:nowrap;background:navy;color:#fff">Continue to checkout</a>`,
  "a white link that drops out of a dark bar": `<header style="height:40px;width:300px;background:navy">${["Home", "Pricing", "Support"].map((name, n) => `<a ${n === 2 ? 'id="it"' : ""} href="#${n}" style="float:left;width:120px;line-height:40px;color:#fff">${name}</a>`).join("")}</header>`,
  "a placed caption that is longer than its banner": `<div style="position:relative;height:80px;background:#dde"><p id="it" style="position:absolute;top:30px;width:200px">${WORDS}</p></div>`,
  "a long word in the column of a grid": `<div style="${CARD}"><div style="margin:0 -12px"><p id="it" style="padding:0 12px">accounts.receivable.department@example.test</p></div></div>`,
};

export const quiet = {
  "a container that draws nothing": `<div style="width:100px;white-space:nowrap">Continue to checkout</div>`,
  "a container of the page's own colour": `<div style="width:100px;white-space:nowrap;background:#fff">Continue to checkout</div>`,
  "a box that sticks out with nothing in it": `<div style="${CARD}"><div style="width:300px">Short</div></div>`,
  "an avatar pulled over the edge": `<div style="${CARD};margin-top:60px">${picture(60, 60, 'style="display:block;margin-top:-42px"')}<p>Ada</p></div>`,
  "a ribbon": `<div style="${CARD};position:relative"><span style="position:absolute;right:-20px;background:gold">Popular</span><p>Pro</p></div>`,
  "a word on a rule": `<div style="height:1px;background:#999;text-align:center"><span style="background:#fff">or</span></div>`,
  "a floated panel that hangs below its heading": `<div style="width:200px;background:teal"><div style="height:60px">Pro</div><div style="float:left;width:100%;background:#dde">${WORDS}</div></div>`,
  "a legend": `<fieldset><legend>Delivery</legend><input></fieldset>`,
  "a label placed below its bar": `<div style="position:relative;width:60px;height:90px;background:teal"><span style="position:absolute;top:100%">September</span></div>`,
};
