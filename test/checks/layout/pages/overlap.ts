import { CARD, inFrame, inShadow, picture, TALL, times, WORDS } from "./parts.js";

const CROSSED = `<h2 style="margin:0">Order summary</h2><p id="it" style="margin:-24px 0 0">Three items in your cart</p>`;
const BAR = "position:fixed;left:0;right:0;height:56px;background:#234;color:#fff";

export const fires = {
  "text pulled over text": CROSSED,
  "a label that runs into the next column": `<div style="display:flex"><div id="it" style="width:80px;white-space:nowrap">Estimated delivery window</div><div>Tuesday morning</div></div>`,
  "a box of fixed height that spills onto what follows": `<p id="it" style="width:200px;height:20px;margin:0">${WORDS}</p><p style="margin:0">Next paragraph of the page</p>`,
  "lines set too tight between two blocks": `<div style="line-height:6px"><div id="it">Shipping address</div><div>Billing address</div></div>`,
  "a badge over a price": `<div style="position:relative;width:240px"><p>Price today $42.00</p><span id="it" style="position:absolute;left:80px;top:-2px;background:crimson;color:#fff;padding:2px 8px">Sale</span></div>`,
  "a picture over a caption": `<p style="margin:0">Visit any product page</p>${picture(90, 90, 'id="it" style="display:block;position:relative;top:-16px"')}`,
  "text that runs onto a picture": `<div style="display:flex">${picture(120, 60, "", "gold")}<p id="it" style="margin-left:-50px">Hand-made oak table</p></div>`,
  "two buttons": `<button style="width:120px;height:40px">Save</button><button id="it" style="width:120px;height:40px;margin-left:-24px">Cancel</button>`,
  "a heading under a fixed bar": `<header id="it" style="${BAR};top:0">Shop</header><h1 style="margin-top:40px">Welcome back</h1>${TALL}`,
  "a last line under a fixed bar": `${TALL}<p>Terms and conditions apply</p><footer id="it" style="${BAR};bottom:0"></footer>`,
  "text far below the fold": TALL + CROSSED,
  "text deep in a scroller": `<div style="height:200px;overflow:auto">${TALL}${CROSSED}${TALL}</div>`,
  "text in a shadow root": inShadow(CROSSED),
  "text in a frame": inFrame(TALL + CROSSED),
  "text in a dialog": `<p>${WORDS}</p><dialog>${CROSSED}</dialog><script>document.querySelector("dialog").showModal()</script>`,
  "a heading under a bar with a gradient": `<header id="it" style="${BAR};top:0;background:linear-gradient(#222,#111)"></header><h1 style="margin-top:40px">Welcome back</h1>`,
  "a placed menu that runs into the name of the site": `<header style="position:relative;width:300px"><b>Northern Lights Trading</b><div class="menu" style="position:absolute;top:0;right:0"><a id="it" href="#a">Products and prices</a></div></header>`,
  "a placed link that runs onto a logo": `<header style="position:relative"><a href="#h">${picture(120, 40, "", "gold")}</a><a id="it" href="#a" style="position:absolute;top:10px;left:80px">Products and prices</a></header>`,
  "an open menu behind a card": `<div style="position:relative"><button aria-expanded="true">Account</button><div style="position:absolute;background:#fff;border:1px solid;line-height:30px">Profile<div id="it">Settings</div></div></div><div style="position:relative;margin-top:34px;height:90px;background:#dde"></div>`,
  "lines of one text set too tight": `<h1 id="it" style="width:300px;line-height:14px">Everything your team needs to plan a journey</h1>`,
  "lines with links set too tight": `<p id="it" style="width:300px;line-height:7px">${WORDS} <a href="#a">See all offers</a> ${WORDS} <b>Now</b> ${WORDS}</p>`,
  "an icon on the value of its field": `<div style="position:relative;width:260px"><input value="Winter boots" style="width:230px;height:40px;font:inherit"><svg id="it" width="20" height="20" style="position:absolute;left:8px;top:12px"><circle cx="10" cy="10" r="8" fill="none" stroke="#000" stroke-width="3"/></svg></div>`,
  "content under a fixed side bar": `<nav id="it" class="sidebar" style="position:fixed;inset:0 auto 0 0;width:120px;background:#234"><a href="#a" style="color:#fff">Home</a></nav><main style="margin-left:40px"><h1>Quarterly report</h1><p>${WORDS}</p></main>`,
  "a status that runs into a name": `<div style="${CARD};position:relative">Hand-made oak dining table<span id="it" class="status" style="position:absolute;right:12px;top:12px;background:#cfc">In stock</span></div>`,
  "a header that has grown over the page": `<header id="it" style="position:fixed;inset:0 0 auto;height:140px;background:#234;color:#fff">Shop</header><h1 style="margin-top:90px">Welcome back</h1>${TALL}`,
};

export const quiet = {
  "a toast that has no name": `<div style="height:340px"></div><p style="text-align:right">Last row <button>Delete</button></p><ol style="position:fixed;right:0;bottom:0;margin:0;padding:12px;list-style:none"><li style="padding:24px;background:#fff;box-shadow:0 4px 8px #0004">Your application was sent.</li></ol>`,
  "a list that says of itself that it is open": `<div style="position:relative"><div>Any time</div><ul aria-expanded="true" style="position:absolute;margin:0;padding:8px;background:#fff;border:1px solid">Past week</ul></div><div>Sort by hits</div>`,
  "boxes that cross where nothing is drawn": `<div style="height:60px">Title</div><div style="margin-top:-30px;padding-left:200px">Aside</div>`,
  "a tight headline": `<h1 style="line-height:1;font-size:48px">Summer<br><span>collection</span></h1>`,
  "a count on a button": `<button style="position:relative;padding:10px 20px">Inbox<span style="position:absolute;top:-8px;right:-8px;background:red;color:#fff;border-radius:9px;padding:2px 6px">3</span></button>`,
  "a caption on a picture": `<div style="position:relative">${picture(300, 120)}<p style="position:absolute;top:10px;left:10px;color:#fff">New in store</p></div>`,
  "a card pulled over a banner": `${picture(500, 120, 'style="display:block"')}<div style="position:relative;margin:-40px 20px;background:#fff;padding:8px;border:1px solid">${WORDS}</div>`,
  "an open menu": `<div style="position:relative"><button aria-expanded="true">Account</button><div style="position:absolute;background:#fff;border:1px solid"><a href="#a">Profile</a><br><a href="#b">Settings</a></div></div><p>${WORDS}</p><button>Go</button>`,
  "an unnamed panel with a shadow": `<p>${WORDS}</p><div style="position:absolute;top:20px;left:90px;width:160px;height:80px;background:#fff;box-shadow:0 2px 8px #0006">Pick a day</div>`,
  "a tooltip": `<p>${WORDS}</p><div role="tooltip" style="position:absolute;top:22px;left:90px;background:#000;color:#fff">Copy</div>`,
  "a fixed bar that the page makes room for": `<header style="${BAR};top:0">Shop</header><p style="margin-top:70px">${WORDS}</p>${TALL}<script>scrollTo(0,50)</script>`,
  "a sticky heading over scrolled text": `<h2 style="position:sticky;top:0;background:#fff;margin:0">Fruit</h2><p>${WORDS}</p>${TALL}<script>scrollTo(0,60)</script>`,
  "a cookie notice": `${TALL}<a href="#t">Terms</a><div class="cookie-notice" style="${BAR};bottom:0">We use cookies <button>OK</button></div>`,
  "a page behind a modal": `${CROSSED}<div style="position:fixed;inset:0;background:#0008"><div role="dialog" style="margin:20px;padding:20px;background:#fff">Saved</div></div>`,
  "stacked avatars": [1, 2, 3]
    .map(
      (n) =>
        `<a href="#${n}">${picture(40, 40, 'style="border-radius:50%;border:2px solid #fff;margin-right:-14px"')}</a>`,
    )
    .join(""),
  "a floating label and a button in a field": `<div style="position:relative;width:260px"><input id="q" style="width:250px;height:36px"><label for="q" style="position:absolute;left:8px;top:-8px;background:#fff;font-size:12px">Search</label><button style="position:absolute;right:8px;top:8px">Go</button></div>`,
  "slides on top of each other": `<div style="display:grid"><div style="grid-area:1/1;height:80px;background:#eee"><p>First offer</p><button>Buy</button></div><div style="grid-area:1/1;height:80px;background:#ddd;position:relative"><p>Second offer</p></div></div>`,
  "a watermark": `<div style="position:relative"><span style="position:absolute;top:-30px;font-size:80px;color:#eee;z-index:-1">01</span><p>${WORDS}</p></div>`,
  "a loading veil": `<div style="position:relative"><p>${WORDS}</p><button>Retry</button><div class="loading" style="position:absolute;inset:0 30% 0 0;background:#fffd"></div></div>`,
  "a closed disclosure": `<details><summary>More</summary><p>${WORDS}</p></details><p>${WORDS}</p>`,
  "transparent text over text": `<p style="margin:0">Visible words</p><p style="margin:-18px 0;color:transparent">Other words here</p>`,
  "a fade over the last lines": `<div style="position:relative;width:200px"><p>${WORDS}</p><div style="position:absolute;inset:50% 0 0;background:linear-gradient(transparent,#fff)"></div></div>`,
  "portraits with borders in links that are pulled together": `<div>${`<a href="#p" style="display:inline-flex;position:relative;width:28px;height:28px;border:2px solid #fff;border-radius:50%;margin-right:-12px">${picture(28, 28)}</a>`.repeat(3)}</div>`,
  "a drawer that waits behind the page": `<nav class="drawer" style="position:absolute;top:24px;width:200px;background:#234;color:#fff">Account</nav><main style="position:relative;height:200px;background:#fff">${WORDS}</main>`,
  "a price struck through by a placed line": `<span style="position:relative;font-size:24px">Was $1,299.00<span style="position:absolute;left:0;right:0;top:50%;height:3px;background:red;transform:rotate(-4deg)"></span></span>`,
  "a stamp on an invoice": `<div style="position:relative"><p>${WORDS} ${WORDS} ${WORDS}</p><div style="position:absolute;top:0;left:160px;font-size:40px;color:#d006;border:4px solid;transform:rotate(-15deg)">PAID</div></div>`,
  "a sticky last column": `<div style="width:300px;overflow:auto"><table style="width:700px">${times(3, () => `<tr>${times(6, () => "<td><a href='#a'>Amount due now</a></td>")}<td style="position:sticky;right:0;background:#eee"><button>Edit this row</button></td></tr>`)}</table></div>`,
  "a round button that floats over the page": `<p>${WORDS.repeat(40)}</p><button style="position:fixed;right:20px;bottom:20px;width:56px;height:56px;border-radius:50%">+</button>`,
  "a tooltip in a wrapper with no name": `<p>${WORDS}</p><div style="position:absolute;left:90px;top:20px"><div role="tooltip" style="background:#000;color:#fff;padding:4px">Copy link</div></div>`,
  "tight capitals": `<h1 style="font-size:60px;line-height:.78;width:300px">BIG SUMMER SALE</h1>`,
  "a label that rests in its field": `<div style="position:relative;width:260px"><input id="q" placeholder=" " style="width:250px;height:44px"><label for="q" style="position:absolute;inset:0;padding:14px;pointer-events:none">Email address</label></div>`,
};
