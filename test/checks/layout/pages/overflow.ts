import { picture, times, WORDS } from "./parts.js";

const TABLE = `<table id="it" style="width:900px"><tr>${"<td>Amount due</td>".repeat(8)}</tr></table>`;

export const fires = {
  "a wide table": `<main><div>${TABLE}</div></main>`,
  "a wide picture": picture(800, 80, 'id="it"'),
  "a word that cannot break": `<p id="it">https://example.test/${"segment".repeat(16)}</p>`,
  "a word that stretches the button around it": `<button style="display:flex"><b>GET</b><span id="it">/${"segment".repeat(16)}</span></button>`,
  "a page of fixed width": `<div id="it" style="width:960px;background:#eee">${WORDS}</div><div class="foot" style="width:960px;background:#ddd">Contact</div>`,
  "a row whose margins make the page scroll": `<div id="it" style="margin:0 -44px;padding:0 44px">${WORDS}</div>`,
  "text cut off by a page that cannot scroll": `<style>body{overflow-x:hidden}</style><p id="it" style="white-space:nowrap">${WORDS} ${WORDS}</p>`,
  "text off the left edge": `<p id="it" style="margin-left:-70px">Your order has shipped</p>`,
  "a fixed panel wider than the screen": `<div id="it" style="position:fixed;top:150px;left:20px;width:900px;background:#eee">${WORDS} ${WORDS}</div>`,
  "a right-to-left page": `<script>document.dir="rtl"</script>${TABLE}`,
  "the scroller that stands in for the page": `<main style="position:fixed;inset:0;overflow:auto"><h1>Invoices</h1>${TABLE}</main>`,
  "a logo pushed off the left edge": `<div style="margin-left:-60px">${picture(140, 40, 'id="it"')}</div>`,
  "a chart and its labels": `<div style="position:relative;height:90px"><canvas id="it" width="800" height="90" style="position:absolute"></canvas><div>${[100, 620, 740].map((x) => `<span style="position:absolute;top:60px;left:${x}px">May</span>`).join("")}</div></div>`,
  "a wide box that stretches its button and pushes the next": `<div style="display:flex"><b>GET</b><button><div id="it" style="min-width:800px;border:1px solid">Books</div></button><button>Open</button></div>`,
  "a bar whose last button is off the screen": `<style>body{overflow-x:hidden}</style><nav style="display:flex;gap:20px">${times(4, () => `<a href="#a" style="flex:0 0 130px">Products</a>`)}<button id="it">Sign in</button></nav>`,
};

export const quiet = {
  "a table that scrolls in its own region": `<div style="overflow-x:auto">${TABLE}</div>`,
  "a drawer parked outside": `<p>${WORDS}</p><nav style="position:fixed;top:0;right:0;width:240px;height:100%;background:#eee;transform:translateX(100%)"><a href="#a">Account</a></nav>`,
  "a decoration that bleeds off the page": `<div style="overflow:hidden;margin:0 -24px">${picture(900, 60)}</div><p>${WORDS}</p>`,
  "a carousel as wide as the page": `<div class="carousel" style="overflow:hidden;margin:0 -24px;white-space:nowrap">${WORDS} ${WORDS}</div>`,
  "a page that scrolls by two pixels": `<div style="margin-right:-26px">${WORDS}</div>`,
  "a picture placed astride the edge": `<div style="position:relative;overflow:hidden;height:200px;margin:0 -24px">${picture(200, 200, 'style="position:absolute;right:-80px"')}</div>`,
  "a page pushed aside by its drawer": `<style>body{overflow-x:hidden}</style><nav style="position:fixed;inset:0 auto 0 0;width:240px;background:#eee"><a href="#a">Account</a></nav><main style="transform:translateX(240px)"><h1>Orders</h1><p>${WORDS.repeat(12)}</p></main>`,
  "a large picture pulled off the page": `<div style="overflow:hidden;margin:0 -24px"><div style="margin:0 -200px 0 300px">${picture(500, 260)}</div></div>`,
};
