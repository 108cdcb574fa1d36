import { describe, expect, it } from "vitest";
import { parseSteps } from "../../../src/commands/steps/parse.js";
import { cutDown } from "../../../src/findings/notes/cut-down.js";
import { episodesOf } from "../../../src/findings/notes/episodes.js";
import { isTwin } from "../../../src/findings/notes/twin.js";

/** `link:X` and `button:X` are presses. A `~` ends a step that had no effect, and a `!` one that was not made. */
function walk(...written: string[]) {
  let address = "/";
  return written.map((text) => {
    const [, kind, name = "", value, mark] = /^(\w+):?([^=~!]*)(?:=(.*?))?([~!])?$/.exec(text) ?? [];
    const [action] = parseSteps([/link|button/.test(kind) ? `press:${name}` : text.replace(/[~!]$/, "")]);
    if (kind === "link") address = `/${name}`;
    const verdict = { "~": "no_effect", "!": "not_found" }[mark] ?? "changed";
    const element = { role: value === undefined ? kind : "textbox", name };
    return { outcome: { action, replay: action, verdict, element, events: [] }, to: { address } };
  });
}

const names = (episodes) => episodes.flatMap(({ steps }) => steps.map((step) => step.target ?? step.verb));
const kept = (steps, assertion, about = "") =>
  names(episodesOf(walk(...steps), parseSteps([assertion])[0], about).filter((episode) => episode.kept));

describe("what may be the cause is kept, though the assertion would fail without it", () => {
  const elsewhere = ["link:Settings", "button:Dark", "link:List"];
  it("the form whose value the assertion names", () =>
    expect(kept(["link:New", "set:Name=Oslo", "button:Save", ...elsewhere], "expect:Oslo")).toEqual([
      ...["Name", "Save", "Dark", "List"],
    ]));
  it("the step that the summary speaks of", () =>
    expect(kept(["button:Apply discount", ...elsewhere], "expect:Total=90", "Discounts are ignored")).toContain(
      "Apply discount",
    ));
  it("the last input, even one with no effect", () =>
    expect(kept(["button:Like", "button:Add~", "button:Nope!", "link:A", "link:Cart"], "expect:1 item")).toEqual([
      ...["Add", "Cart"],
    ]));
  it("a login, and nothing from before a restart", () =>
    expect(kept(["button:Oslo", "restart", "set:Password={{PW}}", "button:Go", ...elsewhere], "expect:Oslo")).toEqual([
      ...["Password", "Go", "Dark", "List"],
    ]));
});

describe("cutting down", () => {
  const all = Array.from({ length: 40 }, (_, at) => ({
    at,
    steps: [],
    kept: at === 39,
    writes: false,
    signsIn: false,
  }));
  const needing =
    (...needed: number[]) =>
    async (some) =>
      needed.every((at) => some.some((each) => each.at === at));

  it.each([[[]], [[37, 38]], [[3, 20, 38]]])("keeps just what is needed: %j", async (needed) =>
    expect((await cutDown(all, needing(...needed)))?.map(({ at }) => at)).toEqual([...needed, 39]),
  );
  it("gives only what a replay has shown", async () => {
    expect(await cutDown(all, async () => false)).toBeUndefined();
    expect(await cutDown(all, async () => undefined)).toBeUndefined();
  });
});

it.each([
  ["The total ignores the discount", "low-contrast", "#total", false, false],
  ["The contrast is poor", "low-contrast", "#total", false, true],
  ["The contrast is poor", "low-contrast", "#title", false, false],
  ["The total is no number", "raw-text", "#total", false, true],
  ["Nothing is saved", "page-error", "#save", true, true],
  ["Nothing is saved", "page-error", "#save", false, false],
])("a note that %s, beside %s on %s", (summary, kind, selector, byLastInput, merges) => {
  const note = { kind: "unmet-requirement", summary, assertion: "expect", elements: [{ selector: "#total" }] };
  expect(isTwin(note, { sighting: { kind, elements: [{ selector }] }, byLastInput })).toBe(merges);
});
