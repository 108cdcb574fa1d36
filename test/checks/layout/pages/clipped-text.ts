import { inShadow, TALL, WORDS } from "./parts.js";

const NARROW = "width:90px;overflow:hidden;white-space:nowrap";
const links = ["Home", "Products", "Pricing", "Support"].map(
  (name, n) => `<a ${n === 3 ? 'id="it"' : ""} href="#${n}" style="float:left;width:80px;line-height:30px">${name}</a>`,
);

export const fires = {
  "a label cut at its end": `<button id="it" style="${NARROW}">Continue to checkout</button>`,
  "a line cut through its letters": `<div id="it" style="height:10px;overflow:hidden">Your order has shipped</div>`,
  "lines lost below a fixed height": `<p id="it" style="width:160px;height:40px;line-height:20px;overflow:hidden">${WORDS}</p>`,
  "text cut by a distant ancestor": `<div style="width:200px;overflow:hidden"><div><p id="it" style="width:420px">${WORDS}</p></div></div>`,
  "an ellipsis that a flex box does not draw": `<div id="it" style="${NARROW};display:flex;text-overflow:ellipsis">Continue to checkout</div>`,
  "a link that wraps out of its bar": `<nav style="width:260px;height:30px;overflow:hidden">${links.join("")}</nav>`,
  "a label in a shadow root": inShadow(`<div id="it" style="${NARROW}">Continue to checkout</div>`),
  "a caption cut off by its slide": `<div class="carousel" style="height:160px;overflow:hidden"><div class="slide" style="height:160px;position:relative"><p id="it" style="position:absolute;top:104px;width:200px">${WORDS}</p></div></div>`,
  "a label that is under a bar for now": `<div style="height:340px"></div><div id="it" style="${NARROW}">Continue to checkout</div>${TALL}<div style="position:fixed;left:0;right:0;bottom:0;height:70px;background:#234"></div>`,
  "a label beside a class for padding": `<div class="ps-0"><div id="it" style="${NARROW}">Continue to checkout</div></div>`,
};

export const quiet = {
  "an ellipsis": `<div style="${NARROW};text-overflow:ellipsis"><a href="#a">${WORDS}</a></div>`,
  "a line clamp": `<p style="width:160px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${WORDS}</p>`,
  "a scroll region": `<div style="width:160px;height:50px;overflow:auto"><p style="width:400px">${WORDS}</p></div>`,
  "screen-reader text": `<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">${WORDS}</span><a href="#m" style="position:absolute;left:-9999px">Skip to content</a>`,
  "text replaced by a logo": `<h1 style="width:90px;height:40px;overflow:hidden;text-indent:-999px;background:teal">Acme</h1>`,
  "a collapsed panel": `<div style="height:0;overflow:hidden"><p>${WORDS}</p></div>`,
  "a teaser with a way to the rest": `<div><p style="width:160px;height:45px;overflow:hidden">${WORDS}</p><button>Read more</button></div>`,
  "a row of slides": `<div style="width:300px;overflow:hidden"><div style="display:flex">${`<p style="flex:0 0 200px;height:90px">${WORDS}</p>`.repeat(4)}</div></div>`,
  "a moving ticker": `<style>@keyframes go{to{transform:translateX(-100%)}}</style><div style="${NARROW}"><div style="animation:go 60s linear infinite">${WORDS}</div></div>`,
  "a code sample": `<pre style="width:120px;overflow:hidden">const total = prices.reduce(add, 0);</pre>`,
  "a line box that is cut where it has no ink": `<div style="height:17px;line-height:20px;overflow:hidden">TOTAL DUE</div>`,
  "text that escapes the box that clips": `<div style="position:relative"><div style="${NARROW};height:20px"><span style="position:absolute">Continue to checkout</span></div></div>`,
};
