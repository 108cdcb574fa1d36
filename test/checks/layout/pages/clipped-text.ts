import { CARD, inShadow, TALL, times, WORDS } from "./parts.js";

const NARROW = "width:90px;overflow:hidden;white-space:nowrap";
const links = ["Home", "Products", "Pricing", "Support"].map(
  (name, n) => `<a ${n === 3 ? 'id="it"' : ""} href="#${n}" style="float:left;width:80px;line-height:30px">${name}</a>`,
);

const cellWithMenu = (opener, menu = "", cell = "overflow:hidden") =>
  `<table style="table-layout:fixed;width:300px"><tr><td style="padding:8px;${cell}"><div style="position:relative"><button ${opener}>Formats</button>
  <div id="it" class="dropdown-menu" style="position:absolute;top:100%;padding:12px;background:#fff;border:1px solid;${menu}"><p>As ZIP</p><p>As TAR</p></div></div></table>`;

export const fires = {
  "a menu of which its cell leaves a sliver": cellWithMenu(""),
  "an open menu of which its cell leaves nothing": cellWithMenu('aria-expanded="true"', "margin-top:12px"),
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
  "a box whose classes only sound like a widget": `<div id="it" class="editorial-card sticker map-pin-label virtual-card carousel-caption" style="${NARROW}">Continue to checkout</div>`,
  "a ticker or a map that nothing moves": `<div id="it" class="ticker site-map" style="${NARROW}">Continue to checkout</div>`,
  "the label of an input button": `<input id="it" type="submit" value="Continue to checkout" style="width:80px">`,
  "a card cut above a link to all": `<div><div style="${CARD};height:28px;overflow:hidden"><span id="it">${WORDS}</span></div><a href="#a">All rights reserved</a></div>`,
  "a dialog taller than the screen": `<div style="position:fixed;inset:0;background:#0008"></div><div role="dialog" style="position:fixed;top:40px;left:100px;width:200px;background:#fff;padding:12px"><p id="it">${WORDS.repeat(7)}</p><button>Accept</button></div>`,
};

export const quiet = {
  "a menu that hangs out of its cell": cellWithMenu('aria-expanded="true"', "", ""),
  "a closed menu that is parked outside its cell": cellWithMenu('aria-expanded="false"', "margin-top:12px"),
  "a menu that its cell can scroll to": cellWithMenu('aria-expanded="true"', "", "overflow:auto"),
  "a menu that scrolls its own items": cellWithMenu('aria-expanded="true"', "height:20px;overflow:auto", ""),
  "an ellipsis": `<div style="${NARROW};text-overflow:ellipsis"><a href="#a">${WORDS}</a></div>`,
  "a line clamp": `<p style="width:160px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${WORDS}</p>`,
  "a scroll region": `<div style="width:160px;height:50px;overflow:auto"><p style="width:400px">${WORDS}</p></div>`,
  "screen-reader text": `<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">${WORDS}</span><a href="#m" style="position:absolute;left:-9999px">Skip to content</a>`,
  "text replaced by a logo": `<h1 style="width:90px;height:40px;overflow:hidden;text-indent:-999px;background:teal">Acme</h1>`,
  "a collapsed panel": `<div style="height:0;overflow:hidden"><p>${WORDS}</p></div>`,
  "a teaser with a way to the rest": `<div><p style="width:160px;height:45px;overflow:hidden">${WORDS}</p><button>Read more</button></div>`,
  "a row of slides": `<div style="width:300px;overflow:hidden"><div style="display:flex">${`<p style="flex:0 0 200px;height:90px">${WORDS}</p>`.repeat(4)}</div></div>`,
  "a moving ticker": `<style>@keyframes go{to{transform:translateX(-100%)}}</style><div style="${NARROW}"><div style="animation:go 60s linear infinite">${WORDS}</div></div>`,
  "a ribbon across a corner": `<div style="position:relative;width:85px;height:85px;overflow:hidden"><div style="position:absolute;top:15px;left:-35px;width:130px;text-align:center;transform:rotate(-45deg);background:gold">Best value</div></div>`,
  "a ticker that a script moves": `<div class="news-ticker" style="${NARROW}"><div style="transform:translateX(-4px)">${WORDS}</div></div>`,
  "a board that is dragged, whatever its name": `<div style="${NARROW};cursor:grab"><div style="transform:translateX(0)">${WORDS}</div></div>`,
  "a line that can be edited": `<div contenteditable style="${NARROW}">${WORDS}</div>`,
  "a code sample": `<pre style="width:120px;overflow:hidden">const total = prices.reduce(add, 0);</pre>`,
  "a line box that is cut where it has no ink": `<div style="height:17px;line-height:20px;overflow:hidden">TOTAL DUE</div>`,
  "text that escapes the box that clips": `<div style="position:relative"><div style="${NARROW};height:20px"><span style="position:absolute">Continue to checkout</span></div></div>`,
  "stars filled in part": `<div style="position:relative;display:inline-block;font-size:24px;color:#ccc">★★★★★<div style="position:absolute;top:0;left:0;width:70%;overflow:hidden;white-space:nowrap;color:orange">★★★★★</div></div>`,
  "a progress bar with its label in two colours": `<div style="position:relative;width:300px;background:#eee;text-align:center">Uploaded 50 of 100<div style="position:absolute;top:0;width:50%;overflow:hidden;background:navy;color:#fff"><div style="width:300px">Uploaded 50 of 100</div></div></div>`,
  "three slides of which the last peeks in": `<section><div style="overflow:hidden"><div style="display:flex;gap:12px">${times(3, () => `<div style="flex:0 0 220px;background:#eee;height:120px">${WORDS}</div>`)}</div></div><button aria-label="Previous">‹</button><button aria-label="Next">›</button></section>`,
  "tabs with arrows that only their icons name": `<div style="display:flex;width:320px"><ul style="display:flex;overflow:hidden;white-space:nowrap;margin:0;padding:0">${times(6, (i) => `<a href="#q${i}" style="padding:8px">Quarter number ${i}</a>`)}</ul><a href="#" style="padding:8px"><i class="icon icon-chevron-right" style="display:block;width:14px;height:14px;background:#333"></i></a></div>`,
  "tabs with arrows": `<div style="display:flex;width:320px"><button aria-label="Scroll left">‹</button><div style="overflow:hidden"><div role="tablist" style="display:flex;white-space:nowrap">${times(6, (i) => `<button role="tab" style="border:0;background:none">Quarter number ${i}</button>`)}</div></div><button aria-label="Scroll right">›</button></div>`,
  "a line that fades at its end": `<div style="position:relative;width:200px;overflow:hidden;white-space:nowrap">${WORDS}<span style="position:absolute;inset:0 0 0 70%;background:linear-gradient(90deg,transparent,#fff)"></span></div>`,
  "a teaser that fades by a pseudo-element": `<style>.t::after{content:"";position:absolute;inset:40% 0 0;background:linear-gradient(transparent,#fff)}</style><div class="t" style="position:relative;width:200px;height:64px;overflow:hidden">${WORDS} ${WORDS}</div>`,
  "a giant word that bleeds off a footer": `<footer style="overflow:hidden;height:110px;background:#111"><div aria-hidden="true" style="font-size:190px;line-height:1;color:#444;white-space:nowrap">Northwind</div></footer>`,
};
