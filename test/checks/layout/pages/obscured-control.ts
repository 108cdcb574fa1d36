import { CARD, TALL, times, WORDS } from "./parts.js";

const BUY = '<button id="it" style="padding:8px 24px">Buy now</button>';

const tour = (shade) =>
  `<style>html,body{height:100%;margin:0}</style><div style="position:absolute;inset:0;padding:20px;background:#fff">${BUY}</div>${shade}`;
const SHEET = "position:absolute;inset:0;z-index:20;overflow:hidden";
const HOLE = "position:absolute;top:200px;left:300px;width:60px;height:60px";

export const fires = {
  "a button under a box": `<div style="position:relative">${BUY}<div style="position:absolute;top:-4px;left:-4px;width:150px;height:44px;background:gold">Free delivery</div></div>`,
  "a button under an invisible pane": `${TALL}<div style="position:relative"><p>Total</p>${BUY}<div style="position:absolute;inset:0"></div></div>`,
  "a page under a backdrop that was left behind": `${BUY}<div class="modal-backdrop" style="position:fixed;inset:0;background:#000;opacity:0"></div>`,
  "a last button under a fixed bar": `${TALL}${BUY}<div style="position:fixed;left:0;right:0;bottom:0;height:70px;background:#234"></div>`,
  "a fixed button under a placed box": `<nav class="sidebar" style="position:fixed;inset:0 auto 0 0;padding:60px;background:#dde">${BUY}</nav><div style="position:absolute;z-index:2;top:50px;left:50px;width:150px;height:60px;background:gold"></div>`,
  "a link under a decoration": `<div style="position:relative">${BUY}<svg width="300" height="100" style="position:absolute;left:0;top:-10px"><circle cx="260" cy="50" r="30" fill="gold"/></svg></div>`,
  "a button under a pseudo-element": `<style>.hero::after{content:"";position:absolute;inset:0;background:#0002}</style><div class="hero" style="position:relative;padding:30px">${BUY}</div>`,
  "a button under an empty list of toasts": `${BUY}<div class="toast-container" style="position:fixed;top:0;left:0;width:300px;height:200px"></div>`,
  "a button under a chat bubble": `<div style="position:fixed;inset:auto 0 0;padding:12px;text-align:right;background:#eee"><button id="it" style="height:36px">Pay</button></div><button style="position:fixed;right:6px;bottom:6px;width:56px;height:56px;background:navy;color:#fff">Chat</button>`,
};

export const quiet = {
  "a tour's shade that is a border": tour(
    `<div style="${SHEET}"><div style="${HOLE};margin:-900px;border:900px solid #8888;border-radius:50%"></div></div>`,
  ),
  "a tour's shade that a pseudo-element draws": tour(
    `<style>.hole::before{content:"";position:absolute;inset:0;margin:-900px;border:900px solid #8888}</style><div style="${SHEET}"><div class="hole" style="${HOLE};z-index:2001"></div></div>`,
  ),
  "a tour's shade that is a shadow": tour(
    `<div style="${SHEET}"></div><div style="${HOLE};z-index:21;box-shadow:0 0 0 5000px #0008"></div>`,
  ),
  "a tour's shade that is a drawing": tour(
    `<div style="${SHEET}"></div><svg style="position:fixed;inset:0;width:100%;height:100%;z-index:21"><path opacity=".6" fill-rule="evenodd" d="M0 0H999V999H0Z M300 200h60v60h-60Z"/></svg>`,
  ),
  "a shade that is not fixed": tour(
    `<div style="${SHEET};background:#000c"></div><div role="dialog" style="${HOLE};z-index:21;background:#eee">Hello</div>`,
  ),
  "a clear sheet under a step of a tour": tour(
    `<div style="${SHEET}"></div><div class="tour-popover" style="${HOLE};z-index:21;background:#eee">Hello <button>Next</button></div>`,
  ),
  "a pane that lets presses through": `<div style="position:relative">${BUY}<div style="position:absolute;inset:0;pointer-events:none"></div></div>`,
  "a button that scrolls clear of a bar": `<div style="height:340px"></div>${BUY}${TALL}<div style="position:fixed;left:0;right:0;bottom:0;height:70px;background:#234"></div>`,
  "a styled checkbox": `<label style="position:relative"><input type="checkbox"><span style="position:absolute;left:0;top:0;width:22px;height:20px;background:teal"></span> Agree</label>`,
  "an invisible file field over its button": `<div style="position:relative">${BUY}<input type="file" style="position:absolute;inset:0;opacity:0"></div>`,
  "the pane that closes an open menu": `${BUY}<p>${WORDS}</p><div style="position:fixed;inset:0"></div><ul role="menu" style="position:fixed;top:60px;background:#fff"><li role="menuitem">Rename</li></ul>`,
  "an action behind a row that slides": `<div style="position:relative"><button style="position:absolute;right:0;top:4px">Delete</button><div style="position:relative;background:#eee;padding:10px">Message</div></div>`,
  "results that hang from a search field": `<div style="position:relative;width:200px"><input style="width:190px"><div style="position:absolute;z-index:3;width:100%;height:44px;background:#eee">Nothing found</div></div><a href="#d" style="display:block;width:200px;padding:8px 0">Dashboard</a>`,
  "a search form that takes the place of its bar": `<nav style="position:relative;display:flex;gap:20px;padding:12px"><a href="#h">Home</a><a href="#c">Contact</a><div><button>Find</button><form style="position:absolute;inset:0;display:flex"><input aria-label="Search" style="flex:1"><button>Close</button></form></div></nav>`,
  "an editor's tray, with a form that can be cancelled": `<div style="position:relative;height:380px"><div style="text-align:right">${BUY}</div><div style="position:absolute;top:0;bottom:0;right:0;width:260px;background:#eee"><p style="height:60px"></p><button>Cancel</button><input aria-label="Name"></div></div>`,
  "a pile of cards": `<div style="position:relative;height:200px">${times(3, (i) => `<div style="position:absolute;${CARD};background:#fff;transform:translate(${i * 12}px,${i * 12}px) rotate(${i * 2}deg)">Card ${i}. ${WORDS}<button>Like</button></div>`)}</div>`,
  "a notice with utility classes": `<p>${WORDS.repeat(14)}</p><a href="#t">Terms of use</a><div class="fixed bottom-0" style="position:fixed;inset:auto 0 0;padding:20px;background:#222;color:#fff">We use cookies to count visits. <button>Accept</button></div>`,
  "a modal with a blurring backdrop": `<p>${WORDS}</p><button>Go</button><div style="position:fixed;inset:0;backdrop-filter:blur(4px)"></div><div style="position:fixed;top:20px;left:100px;padding:30px;background:#fff;border:1px solid">Delete this file? <button>Yes</button></div>`,
};
