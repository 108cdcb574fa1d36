import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_STEPS, parseStep, parseSteps } from "../../../src/commands/steps/parse.js";
import { stepForms } from "../../../src/commands/steps/verbs/index.js";
import { actionSchema } from "../../../src/core/action.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import { printable } from "../../../src/core/text.js";
import { parseLocator } from "../../../src/snapshot/locator.js";
import { hostileText } from "../../support/hostile.js";

it.each([
  ["press:Save", { verb: "press", target: "Save" }],
  [" Click : button:Save ", { verb: "press", target: "button:Save" }],
  ["double-click:e4", { verb: "press", target: "e4", count: 2 }],
  ["set:Email=a=b:c ", { verb: "set", target: "Email", value: "a=b:c " }],
  ["set:Email=", { verb: "set", target: "Email", value: "" }],
  ['set:"x = y"=3', { verb: "set", target: '"x = y"', value: "3" }],
  ['set:css:input[name="a=b"]=3', { verb: "set", target: 'css:input[name="a=b"]', value: "3" }],
  ["set:xpath://input[@id='q']=x", { verb: "set", target: "xpath://input[@id='q']", value: "x" }],
  ["type: two\nlines", { verb: "type", text: " two\nlines" }],
  ["key:ctrl + a", { verb: "key", keys: "Control+a" }],
  ["key:Control++", { verb: "key", keys: "Control++" }],
  ["scroll:0,-400", { verb: "scroll", dx: 0, dy: -400 }],
  ["scroll:down in Results until Row 60", { verb: "scroll", dx: 0, dy: 600, target: "Results", until: "Row 60" }],
  ["key:left * 12", { verb: "key", keys: "ArrowLeft", times: 12 }],
  ["key:Shift+*", { verb: "key", keys: "Shift+*" }],
  ["key:Shift+* * 2", { verb: "key", keys: "Shift+*", times: 2 }],
  ["key:Control++ *2", { verb: "key", keys: "Control++", times: 2 }],
  ["drag:A->5,6->B", { verb: "drag", target: "A", to: "B", via: [{ x: 5, y: 6 }] }],
  ["wait:Dashboard|!Invalid@20", { verb: "wait", any: ["Dashboard"], fail: ["Invalid"], seconds: 20 }],
  ["wait:a@b.example", { verb: "wait", any: ["a@b.example"] }],
  ['wait:"A|B"|C', { verb: "wait", any: ['"A|B"', "C"] }],
  ["gone:Loading@1.5", { verb: "gone", target: "Loading", seconds: 1.5 }],
  ["expect:!Error", { verb: "expect", target: "Error", state: "absent" }],
  ['expect:Formula="=B1*2"', { verb: "expect", target: "Formula", state: "text", text: "=B1*2" }],
  ["expect:id:total=42", { verb: "expect", target: "id:total", state: "text", text: "42" }],
  ["dialog:accept=a=b", { verb: "dialog", answer: "accept", text: "a=b" }],
  ["upload:Photo=a.png|b.png", { verb: "upload", target: "Photo", files: ["a.png", "b.png"] }],
  ["open:localhost:3000/a", { verb: "open", url: "http://localhost:3000/a" }],
  ["open:tel:555", { verb: "open", url: "tel:555" }],
  ["state:local:theme=dark", { verb: "state", area: "local", key: "theme", value: "dark" }],
  ["back", { verb: "back" }],
  [{ press: "Save" }, { verb: "press", target: "Save" }],
  ['{"verb":"hover","target":{"role":"link"}}', { verb: "hover", target: { role: "link" } }],
])("reads %j", (step, action) => expect(parseStep(step)).toEqual(action));

it.each([
  ["pres:Save", /unknown verb "pres". Did you mean "press"/],
  ["press Save", /a colon must follow/],
  ["press:", /must not be empty.*press:ELEMENT/],
  ["set:Email", /"value" is missing.*set:ELEMENT=VALUE/],
  ["wait:!Invalid", /use gone/],
  ["wait:A@99999", /at most 3600/],
  ["scroll:sideways", /DX,DY/],
  ["location:91,0", /"latitude" must be at most 90/],
  [{ verb: "press", targt: "Save" }, /unknown field "targt". Did you mean "target"/],
  [{ verb: "set", target: "Age", value: 3 }, /\(set\): "value" must be a string/],
  [{ verb: "constructor" }, /unknown verb/],
  [null, /must be a string/],
])("explains %j, naming the step", (step, message) => {
  expect(() => parseSteps(["back", step])).toThrow(/^step 2\b/);
  expect(() => parseStep(step)).toThrow(message);
});

it("refuses too many steps, and one that is too long", () => {
  expect(parseSteps(Array(MAX_STEPS).fill("back"))).toHaveLength(MAX_STEPS);
  expect(() => parseSteps(Array(MAX_STEPS + 1).fill("back"))).toThrow(/more than 10,000 steps/);
  expect(() => parseStep(`type:${"x".repeat(1_000_000)}`)).toThrow(/over 1,000,000 characters/);
});

describe("for any text", () => {
  const words = stepForms.flatMap((form) => form.words);
  const syntax = fc.constantFrom(..."=|!@:,\"'[]()\\ ", "->", " in ", " until ", "css:", "1", "{");
  const argument = fc.array(fc.oneof(syntax, hostileText), { maxLength: 6 }).map((parts) => parts.join(""));

  it("a step is a valid action, or a usage error on one inert line", () => {
    const property = fc.property(fc.constantFrom(...words, ""), argument, (word, text) => {
      let action: unknown;
      try {
        action = parseStep(word ? `${word}:${text}` : text);
      } catch (error) {
        expect(error).toBeInstanceOf(ProofwalkError);
        expect([error.exit, error.message]).toEqual([64, printable(error.message).split("\n")[0]]);
        return;
      }
      expect(parseStep(actionSchema.parse(action))).toEqual(action);
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it("a quoted label and a value come through exactly", () => {
    const label = argument.filter((text) => text.trim() !== "").map((text) => text.trim());
    const property = fc.property(label, argument, (name, value) => {
      const quoted = `"${name.replace(/["\\]/g, "\\$&")}"`;
      const action = parseStep(`set:${quoted}=${value}`);
      expect(action).toEqual({ verb: "set", target: quoted, value });
      expect(parseLocator(quoted)).toMatchObject({ by: "label", label: name });
      expect(parseStep(`wait:${quoted}|!${quoted}@3`)).toMatchObject({ any: [quoted], fail: [quoted], seconds: 3 });
      expect(parseStep(`drag:${quoted}->${quoted}`)).toMatchObject({ target: quoted, to: quoted });
    });
    fc.assert(property, { numRuns: 500 });
  });
});

// A pattern that backtracks would take many minutes on these, and so fail on the test's time limit.
it.each([" ", "a", '"', "\\", "|", "@1", "+", " in", "css:["])("ends on a long run of %j", (piece) => {
  const text = piece.repeat(200_000 / piece.length);
  const ends = stepForms.map((form) => {
    try {
      return parseStep(`${form.words[0]}:x${text}!`).verb;
    } catch (error) {
      return error.exit;
    }
  });
  expect(ends.filter((end) => typeof end !== "string" && end !== 64)).toEqual([]);
});
