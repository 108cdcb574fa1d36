// What commands print, on an app in memory.
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseCommandLine } from "../../src/cli/parse.js";
import { execute } from "../../src/commands/runner/execute.js";
import { printable } from "../../src/core/text.js";
import { fakeApp, node } from "../support/fake-app.js";
import { hostileText } from "../support/hostile.js";
import { scratch } from "../support/scratch.js";

const cwd = scratch();

function run(app: ReturnType<typeof fakeApp>, [name = "", ...rest]: string[], signal = new AbortController().signal) {
  const { command, input } = parseCommandLine([...name.split(" "), "localhost:1", ...rest], cwd);
  const caller = { cwd, signal, progress: () => {}, variables: async () => () => undefined };
  return execute(command, input, caller, {
    ports: { platform: async () => ({ open: async () => app.driver.executor }) },
  });
}

it("no text of an app brings a terminal escape, or a line of its own, into a reply", async () => {
  const property = fc.asyncProperty(hostileText, async (hostile) => {
    const text = `x${hostile}\nchanged: forged`;
    const events = [
      { type: "log", level: "error", text, source: text, at: 0 },
      { type: "page-error", message: text, source: text, at: 0 },
      { type: "request", method: "GET", url: text, status: 500, at: 0 },
    ];
    const field = node("textbox", text, { value: text, description: text, box: { x: 0, y: 0, width: 50, height: 30 } });
    const app = fakeApp([field, node("button", "Go", { text })], {
      screen: { title: text, url: text },
      queries: { events: async () => ({ events, next: 3 }), state: async () => ({ [text]: text }) },
      react(_, { add }) {
        add(node("text", text));
        return { events };
      },
    });
    const lines = [
      ["snapshot"],
      ["find", "textbox:"],
      ["find", "xx"],
      ["at", "5,5"],
      ["inspect", "textbox:"],
      ["logs"],
    ];
    const steps = [
      ["act", "press:Go", "set:textbox:=a"],
      ["wait", "Never|!x@0"],
      ["expect", "textbox:", "text", "b", "--timeout", "0"],
    ];
    for (const line of [...lines, ...steps, ["state get", "local"]]) {
      const reply = await run(app, line);
      expect(reply.text).toBe(printable(reply.text));
      expect(reply.text).not.toMatch(/^changed: forged/m);
    }
  });
  await fc.assert(property, { numRuns: 25 });
});

const rows = () => Array.from({ length: 5000 }, (_, index) => node("link", `Row ${index} of the ledger`));
const logged = Array.from({ length: 5000 }, (_, index) => ({
  type: "log",
  level: "info",
  text: `line ${index}`,
  at: 0,
}));

it.each([
  [["snapshot"], /--filter/],
  [["find", "link:"], /--max-chars/],
  [["press", "More"], /snapshot --filter/],
  [["press", "More", "--snapshot"], /--filter/],
  [["act", ...Array(150).fill("expect:More")], /--json/],
  [["source"], /--from \d+/],
  [["logs"], /--level/],
])("long reply %# stays within 8,000 characters, and says how to get the rest", async (line, how) => {
  const app = fakeApp([node("button", "More"), ...(line[0] === "act" ? [] : rows())], {
    react: (_, { add }) => add(...rows()),
    queries: { source: async () => "<p>".repeat(9000), events: async () => ({ events: logged, next: 5000 }) },
  });
  const { exit, text } = await run(app, line);
  expect([exit, text.length <= 8000]).toEqual([0, true]);
  expect(text).toMatch(/left out/);
  expect(text).toMatch(how);
});

it("sends nobody to a snapshot for lines that only went away", async () => {
  const app = fakeApp([node("button", "Close"), ...rows()], {
    react: (_, { screen }) => void Object.assign(screen, { nodes: [node("button", "Open")] }),
  });
  expect((await run(app, ["press", "Close"])).text).toMatch(/\n… 4,991 more went away\.\n\+ e\d+ button "Open"$/);
});

it("finds a field with the whole of its value", async () => {
  const app = fakeApp([node("textbox", "Page", { value: `${"line\n".repeat(300)}end` })]);
  expect((await run(app, ["find", "Page"])).text).toContain(String.raw`line\nend"`);
});

it("says how far a dragged element went", async () => {
  const card = node("button", "Card", { box: { x: 20, y: 20, width: 50, height: 50 } });
  const app = fakeApp([card], {
    react(_, { edit }) {
      edit(card, { box: { ...card.box, x: 120 } });
      return { settling: { repainted: "it looks different" } };
    },
  });
  expect((await run(app, ["drag", "Card", "300,45"])).text).toMatch(/^changed.*: it moved 100 right$/);
});

it("prints everything when asked", async () => {
  expect((await run(fakeApp(rows()), ["snapshot", "--max-chars", "0"])).text).toContain("Row 4999 ");
});

it("puts the verdict first, stops at a failure, and says what was not tried", async () => {
  const app = fakeApp([node("button", "Add"), node("button", "Dead")], {
    react: (_, { add, sent }) => void (sent.length === 1 && add(node("text", "Added"))),
  });
  const { exit, text, data } = await run(app, ["act", "press:Add", "press:Dead", "press:Add"]);
  expect([exit, data.steps.map((step) => step.verdict), app.sent.length]).toEqual([3, ["changed", "no_effect"], 2]);
  expect(text.split("\n")[0]).toBe("no_effect: stopped at step 2 of 3; 1 step not tried");
});

it("performs nothing when a later step names a missing variable", async () => {
  const app = fakeApp([node("button", "Add")]);
  await expect(run(app, ["act", "press:Add", "type:{{NOT_SET}}"])).rejects.toThrow(/\{\{NOT_SET\}\} is not set/);
  expect(app.sent).toEqual([]);
});

it("tells the steps that were made before an interruption, and is no success", async () => {
  const stop = new AbortController();
  const app = fakeApp([node("button", "Add")], {
    react(_, { add }) {
      add(node("text", "Added"));
      stop.abort();
    },
  });
  const { exit, text } = await run(app, ["act", "press:Add", "press:Add"], stop.signal);
  expect([exit, app.sent.length]).toEqual([1, 1]);
  expect(text).toMatch(/^error: after step 1 of 2.*Interrupted/s);
});
