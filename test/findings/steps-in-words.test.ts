import { expect, test } from "vitest";
import { stepsInWords } from "../../src/findings/steps-in-words.js";

test("a point says once what its turn was for, and typed text keeps its indents and its end", () => {
  const point = (x) => ({ verb: "press", target: { x, y: 9 } });
  const text = `Plan\n  * ${"long ".repeat(30)}end`;
  const actions = [point(1), point(2), { verb: "type", text }];
  const steps = actions.map((replay, at) => ({ outcome: { replay }, intent: at < 2 ? "7, then tan" : undefined }));
  const [first, second, typed] = stepsInWords(actions, { steps });
  expect([first, second]).toEqual(['press the point 1,9 ("7, then tan")', "press the point 2,9"]);
  expect(JSON.parse(typed.replace(/^type /, ""))).toBe(text);
  expect(typed).not.toContain("  ");
});
