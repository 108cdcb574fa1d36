import { describe, expect, it } from "vitest";
import { webRig } from "./rig.js";

const rig = webRig();
const input = (attributes = "") => `<input id="f" aria-label="Field" ${attributes}>`;

/** A text field whose list opens as it is pressed or typed in. */
const searched = (onBlur: string, onChoice: string) => `
  <div style="display:flex"><b id="c"></b>${input('role="combobox" aria-controls="l" aria-expanded="false"')}</div>
  <div id="l" role="listbox" onmousedown="return false"></div>
  <script>
    const shut = () => { l.innerHTML = ""; f.ariaExpanded = false };
    f.oninput = f.onclick = () => {
      const found = ["Oslo", "Oslo Airport", "Bergen"].filter((name) => name.includes(f.value));
      l.innerHTML = found.map((name) => "<p role=option>" + name).join("");
      f.ariaExpanded = true;
    };
    l.onclick = ({ target: { textContent: name } }) => { hit(name); ${onChoice}; shut() };
    f.onblur = () => { ${onBlur}; shut() };
  </script>`;

const virtualList = `<div role="combobox" aria-label="Field" id="f" tabindex="0" aria-controls="l">None</div>
  <div id="l" role="listbox" hidden style="height:200px;overflow:auto"><div id="rows" style="height:800px;position:relative"></div></div>
  <script>
    const show = (open) => { l.hidden = !open; f.ariaExpanded = open; draw() };
    const row = (n) => "<div role=option style='position:absolute;height:20px;top:" + n * 20 + "px'>Lot " + (40 - n) + " east</div>";
    const draw = () => rows.innerHTML = [...Array(40).keys()].slice(Math.floor(l.scrollTop / 20)).slice(0, 11).map(row).join("");
    f.onclick = () => show(true);
    onkeydown = () => show(false);
    l.onscroll = draw;
    l.onclick = ({ target }) => { f.textContent = target.textContent; show(false) };
  </script>`;

describe("set chooses from a scripted list", () => {
  rig.cases([
    [
      "whose options say more than it shows once it is closed",
      `<button role="combobox" aria-label="Field" id="f" aria-controls="l" onclick="l.hidden = false">Home</button>
      <div id="l" role="listbox" hidden onclick="f.textContent = 'Business'; l.hidden = true">
        <div role="option"><p>Business</p><p>For small firms</p></div></div>`,
      [["set:Field=Business", "changed"]],
    ],
    [
      "that is searched, and forgets what is only typed",
      searched("f.value = ''", "c.textContent = name; f.value = ''"),
      [
        ["set:Field=Oslo", "changed"],
        ["set:Field=Oslo", "satisfied"],
        ["set:Field=Berg", "changed", /Bergen/],
        ["set:Field=Paris", "rejected", /"Oslo Airport", "Bergen"/],
      ],
      ["Oslo", "Bergen"],
    ],
    [
      "but not from the suggestions of a field that keeps any text",
      searched("", "f.value = name"),
      [
        ["set:Field=Berg", "changed", /option "Bergen"/],
        ["set:Field=Paris", "changed", /reads "Paris"/],
      ],
      [],
    ],
    [
      "that draws only the options in view",
      virtualList,
      [
        ["set:Field=Lot 7 east", "changed", /Lot 7 east/],
        ["set:Field=Lot 39", "changed", /Lot 39 east/],
        ["set:Field=Lot 41", "rejected", /or 25 more/],
      ],
    ],
    [
      "that has a search field of its own",
      `<button id="f" role="combobox" aria-label="Field" aria-controls="p" onclick="p.hidden = false; this.ariaExpanded = true; q.focus()">None</button>
      <div id="p" hidden><input id="q" oninput="o.textContent = this.value === 'Tromso' ? 'Tromso' : ''">
      <p id="o" role="option" onclick="f.textContent = this.textContent; p.hidden = true"></p></div>`,
      [["set:Field=Tromso", "changed", /reads "Tromso"/]],
    ],
  ]);
});

describe("set gets a value into a field that", () => {
  const dropsMinus = `oninput="this.value = Number(this.value) || ''"`;
  const advancing = `oninput="event.target.value.length === event.target.maxLength && event.target.nextElementSibling?.focus()"`;
  rig.cases([
    ["drops a lone minus", input(dropsMinus), [["set:Field=-500", "changed", /"-500".*pasted/]]],
    [
      "unless it refuses a paste too",
      input(`${dropsMinus} onpaste="return false"`),
      [["set:Field=-500", "unverified"]],
    ],
    [
      "closes brackets",
      `<textarea aria-label="Field" oninput="event.data === '(' && this.setRangeText(')')"></textarea>`,
      [["set:Field=max(a, b)", "changed", /"max\(a, b\)"/]],
    ],
    [
      "has a mask",
      input(`oninput="this.value = this.value.replace(/ /g, '').replace(/(....)(?=.)/g, '$1 ')"`),
      [["set:Field=42424242", "changed", /"4242 4242"/]],
    ],
    [
      "is one box for each digit",
      `<div>${input('maxlength="1" value="9"')}${'<input maxlength="1" value="9">'.repeat(3)}</div>`,
      [
        ["set:Field=4071", "changed", /"4071"/],
        ["set:Field=4071", "satisfied"],
      ],
    ],
    [
      "passes the focus on when it is full",
      `<div ${advancing}>${input('maxlength="3"')}<input maxlength="3"></div>`,
      [["set:Field=407193", "changed", /"407193"/]],
    ],
    [
      "but does not repeat what a field has passed on",
      input(`oninput="if (this.value.endsWith(',')) { hit(this.value); this.value = '' }"`),
      [["set:Field=red,blue", "unverified"]],
      ["red,"],
    ],
  ]);
});

describe("a press", () => {
  const shrinking = `<textarea aria-label="Field" style="display:block;height:200px" onblur="this.style.height = '20px'; say('Kept')"></textarea>`;
  const stars = (onClick: string) => `<style>.on { color: gold }</style>
    <p id="s" onmouseleave="fill(rating)">${[1, 2, 3].map((n) => `<button aria-label="Star ${n}" onmouseenter="fill(${n})" onclick="${onClick.replace("N", `${n}`)}">*</button>`).join("")}</p>
    <script>let rating = 0; const fill = (n) => [...s.children].forEach((star, at) => star.classList.toggle("on", at < n))</script>`;
  rig.cases([
    [
      "whose click the page makes miss is not delivered",
      `${shrinking}<button onclick="hit('go'); say('Sent')">Go</button>`,
      [
        ["set:Field=a", "changed"],
        ["press:Go", "not_delivered", /no click/],
        ["press:Go", "changed"],
      ],
      ["go"],
    ],
    [
      "that is answered as the button goes down needs no click",
      `<button onpointerdown="this.style.marginTop = '90px'; say('Open')">Go</button>`,
      [["press:Go", "changed", /Open/]],
    ],
    [
      "on a star that the hover has filled is seen once the pointer leaves",
      stars("rating = N"),
      [
        ["press:Star 3", "changed", /keeps the look/],
        ["press:Star 1", "changed"],
        ["press:Star 1", "no_effect"],
      ],
    ],
    ["on a star that only the hover fills has no effect", stars("0"), [["press:Star 2", "no_effect"]]],
  ]);
});

describe("a scroll that moves nothing says only what is known", () => {
  const tall = `<p style="height:3000px">Text</p>`;
  rig.cases([
    ["at the end", tall, [["scroll:up", "no_effect", /is at its end/]]],
    [
      "on a locked page",
      `<style>html { overflow: hidden }</style>${tall}`,
      [["scroll:down", "no_effect", /may be locked/]],
    ],
  ]);
});

describe("a long value", () => {
  const counted = (event: string) => `<script>let n = 0; ${event} = () => say(++n + " times")</script>`;
  const long = "set:Field=Room 1234, by the sea";
  rig.cases([
    ["goes into a plain field in runs", input() + counted("f.oninput"), [[long, "changed", /"9 times"/]]],
    [
      "is typed key by key where the field listens for keys",
      input() + counted("f.onkeyup"),
      [[long, "changed", /"21 times"/]],
    ],
    [
      "is typed key by key where the app takes one character at a time",
      `${input()}<script>let last = ""; f.oninput = () => last = f.value = f.value.length > last.length + 1 ? last : f.value</script>`,
      [[long, "changed", /by the sea/]],
    ],
  ]);
});

it("a list that takes the pointer from the whole page blocks it", async () => {
  const { nodes } = await rig.show(`<body style="pointer-events:none"><button>Behind</button>
    <div role="listbox" style="pointer-events:auto"><p role="option">Oslo</p></div>`);
  const visibilityOf = (name: string) => nodes.find((node) => node.name === name)?.visibility;
  expect([visibilityOf("Behind"), visibilityOf("Oslo")]).toEqual(["blocked", "visible"]);
});

describe("what a script animates by the time of its frames", () => {
  const growing = (name: string) => `<svg class="${name}"><rect id="r" height="20"/></svg><button id="b">Go</button>
    <script>b.onclick = () => { let start; say("Growing"); requestAnimationFrame(function draw(now) {
      r.setAttribute("width", Math.min(200, (now - (start ??= now)) / 20));
      now - start < 4000 ? requestAnimationFrame(draw) : say("Grown");
    }) }</script>`;
  rig.cases([
    ["ends at once in a chart of Recharts", growing("recharts-surface"), [["press:Go", "changed", /Grown/]]],
    ["keeps its pace elsewhere", growing("countdown"), [["press:Go", "changed", /Growing/]]],
  ]);
});

describe("a hidden button that is a radio", () => {
  rig.cases([
    [
      "is pressed by the label that is drawn for it",
      `<button role="radio" aria-checked="false" id="r" onclick="this.ariaChecked = true"
        style="position:absolute;width:1px;height:1px;padding:0;border:0;overflow:hidden;clip:rect(0,0,0,0)"></button>
      <label for="r" style="display:block;padding:20px">Not cooling</label>`,
      [["press:radio:Not cooling", "changed", /checked/]],
    ],
  ]);
});

describe("keys", () => {
  const under = (cover: string) => `<p style="height:600px"></p>
    <button onclick="this.append('!')" style="position:fixed;right:20px;bottom:20px">Go</button>
    <div ${cover}><ol style="position:fixed;right:0;bottom:0;margin:0;width:300px;height:90px"><li>Saved</ol></div>`;
  const enter = { verb: "key", keys: "Enter", target: "Go" };
  rig.cases([
    ["reach a control under a toast", under('role="region" aria-label="Notifications"'), [[enter, "changed"]]],
    ["do not reach one under anything else", under(""), [[enter, "intercepted"]]],
  ]);
});
