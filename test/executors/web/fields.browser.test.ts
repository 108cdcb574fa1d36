import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../../support/scratch.js";
import { foreignFrame, webRig } from "./rig.js";

const rig = webRig();
const input = (attributes = "") => `<input id="f" aria-label="Field" ${attributes}>`;
const KEEP = `<button onclick="hit(f.value ?? f.innerText); say('Kept')">Keep</button>`;
const kept = (html: string, value: string, hit = value) =>
  [
    html + KEEP,
    [
      [`set:Field=${value}`, "changed"],
      ["press:Keep", "changed"],
    ],
    [hit],
  ] as const;

describe("text arrives exactly", () => {
  rig.cases([
    ["in any script", ...kept(input('value="old"'), "Ünï ไทย مرحبا 🇳🇴 👨‍👩‍👧 é")],
    ["every sign of the keyboard", ...kept(input(), "`~!@#$%^&*()-_=+[{]}|;:'\",<>? Az09")],
    ["at length", ...kept(input(), "long ".repeat(400).trim())],
    [
      "with line breaks, and no Enter",
      ...kept(
        `<textarea id="f" aria-label="Field" onkeydown="event.key === 'Enter' && hit('sent')">old</textarea>`,
        "one\ntwo",
      ),
    ],
    ["in a number field", ...kept(input('type="number" value="5"'), "-12.5")],
    [
      "in an editor with markup",
      ...kept(`<div id="f" aria-label="Field" contenteditable><p>old <b>bold</b></p><p>more</p></div>`, "new words"),
    ],
    [
      "in a field that moves its caret on focus",
      ...kept(input('value="old" onfocus="this.setSelectionRange(1, 1)"'), "new"),
    ],
    [
      "under its widget's placeholder",
      ...kept(
        `<div><div style="position:relative">${input()}<i style="position:absolute;inset:0">Search</i></div></div>`,
        "new",
      ),
    ],
    ["in a foreign frame", foreignFrame(rig, "/form", input() + KEEP, "margin:90px"), ...kept("", "0150").slice(1)],
  ]);
});

describe("a field is read back", () => {
  rig.cases([
    ["cut short", input('maxlength="3"'), [["set:Field=abcdef", "unverified", /"abc"/]]],
    ["formatted", input('oninput="this.value = this.value.toUpperCase()"'), [["set:Field=abc", "unverified", /"ABC"/]]],
    [
      "emptied a moment later",
      input("oninput=\"clearTimeout(window.t); t = setTimeout(() => this.value = '', 300)\""),
      [["set:Field=abc", "unverified"]],
    ],
    ["already so", input('value="abc"'), [["set:Field=abc", "satisfied"]]],
    ["read-only", input('readonly value="a"'), [["set:Field=b", "rejected", /read-only/]]],
    [
      "with the suggestions that its keys bring",
      input("onkeyup=\"clearTimeout(window.t); t = setTimeout(say, 250, 'Try ' + this.value)\""),
      [["set:Field=os", "changed", /Try os/]],
    ],
  ]);
});

describe("pickers", () => {
  const select = (attributes = "") =>
    `<select id="f" aria-label="Field" ${attributes}><option value="s">Small<option value="m">Medium<option value="l">Medium large<option disabled>Huge</select>`;
  const slider = `<div role="slider" aria-label="Field" tabindex="0" aria-valuenow="10" style="height:20px"
    onkeydown="this.ariaValueNow = +this.ariaValueNow + ({ ArrowRight: 2, ArrowLeft: -2, PageUp: 20, PageDown: -20 }[event.key] ?? 0)"></div>`;
  const list = `<div role="combobox" aria-label="Field" id="f" tabindex="0" onclick="setTimeout(() => l.hidden = false, 50)" onkeydown="l.hidden = true">None</div>
    <ul id="l" role="listbox" hidden onclick="f.textContent = event.target.textContent; l.hidden = true"><li role="option">Oslo<li role="option">Bergen</ul>`;
  rig.cases([
    ["an option by its label", ...kept(select(), "medium", "m")],
    ["an option by its value", ...kept(select(), "l")],
    [
      "no such option",
      select(),
      [
        ["set:Field=Tiny", "rejected", /"Small", "Medium"/],
        ["set:Field=Huge", "rejected", /disabled/],
        ["set:Field=edium", "rejected", /more than one/],
      ],
    ],
    ["several options", select("multiple"), [["set:Field=Small, Medium", "changed", /Small, Medium/]]],
    [
      "a list that leaves the page",
      select("onchange=\"location = '/next'\""),
      [["set:Field=Medium", "changed", /next page/]],
    ],
    ["a time", ...kept(input('type="time"'), "14:30")],
    ["a colour", ...kept(input('type="color"'), "#AA00FF", "#aa00ff")],
    [
      "a wrong date leaves the old one",
      input('type="date" value="2020-01-02"') + KEEP,
      [
        ["set:Field=9 March", "rejected", /2027-03-09/],
        ["press:Keep", "changed"],
      ],
      ["2020-01-02"],
    ],
    [
      "a native slider",
      input('type="range" step="5" oninput="say(this.value + \'%\')"'),
      [
        ["set:Field=35", "changed", /35%/],
        ["set:Field=900", "unverified", /100/],
      ],
    ],
    [
      "a scripted slider",
      slider,
      [
        ["set:Field=64", "changed", /64/],
        ["set:Field=7", "unverified"],
      ],
    ],
    [
      "a scripted list",
      list,
      [
        ["set:Field=Paris", "rejected", /"Oslo", "Bergen"/],
        ["set:Field=berg", "changed", /Bergen/],
      ],
    ],
    [
      "a hidden checkbox with a link in its label",
      `<label><input type="checkbox" hidden>I <a href="/next">accept all the terms</a>.</label>`,
      [
        ["set:checkbox:accept=true", "changed"],
        ["set:checkbox:accept=on", "satisfied"],
      ],
    ],
    ["a checkbox that refuses", input('type="checkbox" onclick="return false"'), [["set:Field=true", "unverified"]]],
    [
      "a radio button",
      input('type="radio"'),
      [
        ["set:Field=true", "changed"],
        ["set:Field=false", "rejected"],
      ],
    ],
  ]);
});

describe("keys", () => {
  rig.cases([
    [
      "type adds at the end, and Enter submits",
      `<form onsubmit="hit(f.value); say('Sent'); return false">${input('type="email" value="a@"')}</form>`,
      [[{ verb: "type", target: "Field", text: "b.example\n" }, "changed", /Sent/]],
      ["a@b.example"],
    ],
    ["type with no field does nothing", "<p>Text</p>", [["type:abc", "no_effect"]]],
    [
      "Tab moves the focus",
      `${input()}<button>Next</button>`,
      [
        ["key:Tab", "changed", /Field/],
        ["key:Tab", "changed", /Next/],
        ["key:Shift+Tab", "changed", /Field/],
      ],
    ],
    [
      "a chord has its key, code and modifiers",
      `<script>onkeydown = (e) => say([e.key, e.code, e.keyCode, e.ctrlKey, e.shiftKey])</script>`,
      [
        ["key:Control+Shift+k", "changed", /K,KeyK,75,true,true/],
        ["key:Control++", "changed", /\+,Equal/],
      ],
    ],
    [
      "cut and paste",
      input('value="ab"'),
      [
        ["press:Field", "changed"],
        ["key:Control+A", "changed"],
        ["key:Control+X", "changed"],
        ["key:Control+V", "changed", /"ab"/],
      ],
    ],
    ["an unknown key", "", [["key:Entr", "rejected", /names no key/]]],
  ]);
});

describe("uploads", () => {
  const told = `onchange="this.files[0].text().then(say)"`;
  const file = () => {
    const path = join(scratch(), "note.txt");
    writeFileSync(path, "From the file");
    return path;
  };

  it("go to a field, through a button, or to a chooser that is open", async () => {
    const button = `${input(`type="file" hidden ${told}`)}<button onclick="f.click()">Attach</button>`;
    await rig.show(input(`type="file" ${told}`));
    await rig.expectSteps([
      [`upload:Field=${file()}`, "changed", /note\.txt/],
      ["wait:From the file", "satisfied"],
    ]);
    await rig.show(button);
    await rig.expectSteps([
      [`upload:Attach=${file()}`, "changed"],
      ["wait:From the file", "satisfied"],
    ]);
    await rig.show(button);
    await rig.expectSteps([
      ["press:Attach", "changed", /chooser/],
      [`upload:${file()}`, "changed"],
      ["wait:From the file", "satisfied"],
    ]);
  });

  it("refuse what cannot be done", async () => {
    await rig.show(input('type="file"'));
    await rig.expectSteps([[`upload:Field=${file()}|${file()}`, "rejected", /one file/]]);
    await expect(rig.step("upload:Field=/no/such/file")).rejects.toThrow(/does not exist/);
  });
});
