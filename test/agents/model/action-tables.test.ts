import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ANTHROPIC_ACTIONS } from "../../../src/agents/anthropic/actions.js";
import { GEMINI_ACTIONS } from "../../../src/agents/gemini/actions.js";
import { readAnswer } from "../../../src/agents/local/answer.js";
import { translate } from "../../../src/agents/model/action-table.js";
import { translateCalls } from "../../../src/agents/model/calls.js";
import { Mission } from "../../../src/agents/model/mission.js";
import { OPENAI_ACTIONS } from "../../../src/agents/openai/actions.js";
import { actionSchema } from "../../../src/core/action.js";
import { Secrets } from "../../../src/core/secrets.js";
import { control } from "./rig.js";

/** A 2000x1000 app in a picture of half that size. */
function entriesOf(handlers, units, calls) {
  const field = control("textbox", "Search", { x: 100, y: 50, width: 300, height: 100 }, { editable: true });
  const view = {
    picture: { width: 1000, height: 500, box: { x: 0, y: 0, width: 2000, height: 1000 } },
    marks: [{ mark: 1, node: field }],
    observation: { url: "http://127.0.0.1:1/a/" },
  };
  const context = { view, units, mission: new Mission("", new Secrets()), held: { keys: [] }, surface: "browser" };
  const made = calls.map(([name, input]) => ({ name, act: (builder) => translate(handlers, name, input, builder) }));
  return translateCalls(made, context, "");
}

function table(handlers, units, rows) {
  it.each(rows.map(([calls, actions]) => [calls.map(([name]) => name).join(", "), calls, actions]))(
    "%s",
    (_, calls, actions) => {
      const entries = entriesOf(handlers, units, calls);
      expect(entries.flatMap((entry) => entry.error ?? [])).toEqual([]);
      expect(entries.flatMap((entry) => entry.steps.map((step) => step.action))).toEqual(actions);
    },
  );
}

const target = { x: 201, y: 101 };
const to = { x: 1001, y: 501 };
const press = (more?) => ({ verb: "press", target, ...more });
const key = (keys) => ({ verb: "key", keys });
const drag = { verb: "drag", target, to };

describe("gemini", () => {
  const at = { x: 100, y: 100 };
  const far = { x: 500, y: 500 };
  // biome-ignore format: a table
  table(GEMINI_ACTIONS, "grid", [
    [[["click", at], ["click_at", { x: "100", y: "100", unlisted: 1 }]], [press(), press()]],
    [[["double_click", at], ["triple_click", at]], [press({ count: 2 }), press({ count: 3 })]],
    [[["right_click", at], ["middle_click", at]], [press({ button: "right" }), press({ button: "middle" })]],
    [[["long_press", at]], [press({ holdMs: 2000 })]],
    [[["type", { text: "tea" }]], [{ verb: "type", text: "tea" }]],
    [[["type", { text: "tea", press_enter: true }]], [{ verb: "type", text: "tea" }, key("Enter")]],
    [[["type_text_at", { ...at, text: "tea" }]], [{ verb: "set", target, value: "tea" }, key("Enter")]],
    [[["type_text_at", { ...at, text: "t", press_enter: false, clear_before_typing: false }]], [{ verb: "type", target, text: "t" }]],
    [[["type_text_at", { ...far, text: "t", press_enter: false }]], [press({ target: to }), { verb: "type", text: "t" }]],
    [[["hotkey", { keys: ["ctrl", "a"] }], ["key_combination", { keys: "control+shift+t" }]], [key("Control+A"), key("Control+Shift+T")]],
    [[["key_down", { key: "Shift" }], ["click", at], ["key_up", { key: "Shift" }], ["click", at]], [press({ modifiers: ["Shift"] }), press()]],
    [[["press_key", { key: "KEYCODE_BACK" }], ["go_forward"]], [{ verb: "back" }, { verb: "forward" }]],
    [[["drag_and_drop", { start_x: 100, start_y: 100, end_x: 500, end_y: 500 }]], [drag]],
    [[["drag_and_drop", { ...at, destination_x: 500, destination_y: 500 }]], [drag]],
    [[["mouse_down", at], ["move", far], ["mouse_up", far]], [drag]],
    [[["hover_at", at]], [{ verb: "hover", target }]],
    [[["scroll", { ...at, direction: "down" }]], [{ verb: "scroll", dx: 0, dy: 600, target }]],
    [[["scroll", { ...at, direction: "left", magnitude: 100 }]], [{ verb: "scroll", dx: -200, dy: 0, target }]],
    [[["scroll_at", { ...at, direction: "up" }]], [{ verb: "scroll", dx: 0, dy: -800, target }]],
    [[["wait", {}], ["wait_5_seconds", {}], ["wait", { seconds: 900 }]], [1, 5, 10].map((seconds) => ({ verb: "pause", seconds }))],
    [[["navigate", { url: "127.0.0.1:1/b" }], ["navigate", { url: "b.html" }]], ["b", "a/b.html"].map((path) => ({ verb: "open", url: `http://127.0.0.1:1/${path}` }))],
    [[["take_screenshot"], ["open_web_browser"]], []],
  ]);
});

describe("openai", () => {
  const at = { x: 100, y: 50 };
  // biome-ignore format: a table
  table(OPENAI_ACTIONS, "pixels", [
    [[["move", at], ["click", { ...at, button: "left", keys: null }]], [press()]],
    [[["click", { ...at, button: "wheel", keys: ["CTRL"] }]], [press({ button: "middle", modifiers: ["Control"] })]],
    [[["click", { ...at, button: "back" }], ["double_click", at]], [{ verb: "back" }, press({ count: 2 })]],
    [[["drag", { path: [at, { x: 0, y: 0 }, { x: 500, y: 250 }] }]], [{ ...drag, via: [{ x: 1, y: 1 }] }]],
    [[["scroll", { ...at, scroll_x: 0, scroll_y: 200 }]], [{ verb: "scroll", dx: 0, dy: 400, target }]],
    [[["keypress", { keys: ["CMD", "+"] }], ["keypress", { keys: ["TAB", "ARROWDOWN"] }]], [key("Meta++"), key("Tab"), key("ArrowDown")]],
    [[["keypress", { keys: ["ALT", "LEFT"] }], ["keypress", { keys: ["F5"] }]], [{ verb: "back" }, { verb: "reload" }]],
  ]);
});

describe("anthropic", () => {
  const at = { coordinate: [100, 50] };
  // biome-ignore format: a table
  table(ANTHROPIC_ACTIONS, "pixels", [
    [[["left_click", { ...at, text: "ctrl+shift" }]], [press({ modifiers: ["Control", "Shift"] })]],
    [[["mouse_move", at], ["right_click", {}]], [press({ button: "right" })]],
    [[["left_click_drag", { start_coordinate: [100, 50], coordinate: [500, 250] }]], [drag]],
    [[["mouse_move", at], ["left_mouse_down"], ["mouse_move", { coordinate: [500, 250] }], ["left_mouse_up"]], [drag]],
    [[["scroll", { scroll_direction: "down", scroll_amount: 3 }]], [{ verb: "scroll", dx: 0, dy: 600 }]],
    [[["key", { text: "Page_Down", repeat: 2 }], ["key", { text: "ctrl++" }]], [key("PageDown"), key("PageDown"), key("Control++")]],
    [[["type", { text: "tea\n" }]], [{ verb: "type", text: "tea" }, key("Enter")]],
    [[["zoom", { region: [0, 0, 9, 9] }], ["cursor_position"], ["screenshot"]], []],
  ]);
});

it.each([
  [ANTHROPIC_ACTIONS, [["left_click_drag", { start_coordinate: [1, 1], coordinate: [9, 9], text: "shift" }]]],
  [ANTHROPIC_ACTIONS, [["scroll", { scroll_direction: "down", scroll_amount: 1, text: "shift" }]]],
  [OPENAI_ACTIONS, [["scroll", { x: 1, y: 1, scroll_y: 9, keys: ["SHIFT"] }]]],
  [
    GEMINI_ACTIONS,
    [
      ["key_down", { key: "Shift" }],
      ["scroll", { direction: "down" }],
    ],
  ],
])("tells the model that a key cannot be held in a drag or a scroll (%#)", (handlers, calls) => {
  const last = entriesOf(handlers, "pixels", calls).at(-1);
  expect(last).toMatchObject({ steps: [], error: expect.stringContaining("Shift cannot be held") });
});

describe("local", () => {
  it.each([
    ["7", { action: "press", number: 7 }],
    ["<think>Maybe 3?</think> Click [7].", { action: "press", number: 7 }],
    [
      'Sure:\n```json\n{"action": "Click", "mark": 7, "reason": "cart",}\n```',
      { action: "press", number: 7, intent: "cart" },
    ],
    ['{"element": 2, "value": "tea"}', { action: "set", number: 2, text: "tea" }],
    [
      '{"name": "fill", "arguments": "{\\"id\\": 2, \\"text\\": \\"tea\\"}"}',
      { action: "set", number: 2, text: "tea" },
    ],
    ['{"action": "finish", "summary": "Bought"}', { action: "done", text: "Bought" }],
  ])("reads %j", (reply, answer) => expect(readAnswer(reply)).toMatchObject(answer));

  it.each(["", "I would not press 7 or 8.", '{"action": "press", "number": 1', "{}"])("does not guess at %j", (reply) =>
    expect(readAnswer(reply)).toBeUndefined(),
  );

  it("reads any text without throwing", () => {
    const reads = (reply) => ["undefined", "string"].includes(typeof readAnswer(reply)?.action);
    fc.assert(fc.property(fc.oneof(fc.string(), fc.json()), reads));
  });
});

it("makes valid steps or an error for the model out of any call", () => {
  const names = "x y text keys key coordinate direction seconds duration url path action number summary".split(" ");
  const input = fc.dictionary(fc.constantFrom(...names), fc.oneof(fc.integer({ min: -5, max: 1200 }), fc.jsonValue()));
  for (const handlers of [GEMINI_ACTIONS, OPENAI_ACTIONS, ANTHROPIC_ACTIONS]) {
    const name = fc.constantFrom(...Object.keys(handlers), "constructor", "__proto__");
    const valid = (call) =>
      entriesOf(handlers, "grid", [call])[0].steps.every((step) => actionSchema.safeParse(step.action).success);
    fc.assert(fc.property(fc.tuple(name, input), valid), { numRuns: 500 });
  }
});
