import { expect, test } from "vitest";
import { groupSightings } from "../../src/checks/group.js";
import { applyIgnores } from "../../src/checks/ignore.js";

const element = (selector, y = 0) => ({
  role: "text",
  name: selector,
  text: "",
  selector,
  box: { x: 0, y, width: 9, height: 9 },
});
const seen = (screen, more = {}) => ({
  screen,
  sighting: {
    kind: "low-contrast",
    severity: "medium",
    source: "measured",
    summary: "Faint",
    key: ".hint",
    elements: [element("#a")],
    viewport: { width: 1280, height: 800 },
    picture: { file: `${screen}.png`, box: { x: 0, y: 0, width: 1280, height: 800 } },
    ...more,
  },
});
const findingsOf = (all) => groupSightings(all).map(({ finding }) => finding);

test("one defect on twenty screens is one finding in one place", () => {
  const screens = Array.from({ length: 20 }, (_, n) => `s${n}`);
  expect(findingsOf(screens.map((screen) => seen(screen)))).toMatchObject([{ screen: "s0", screens, places: 1 }]);
});

test("the evidence is the worst place, with only the boxes of its own picture", () => {
  const [group] = groupSightings([
    seen("s1", { harm: 0.3, elements: [element("#a", 10)] }),
    seen("s2", { harm: 0.4, elements: [element("#b", 20)] }),
    seen("s2", { harm: 0.8, elements: [element("#c", 30)] }),
    seen("s2", { harm: 0, severity: "high", elements: [element("#unseen", 40)] }),
  ]);
  expect(group.finding).toMatchObject({ screen: "s2", places: 4 });
  expect(group.finding.elements.map(({ selector }) => selector)).toEqual(["#c", "#b", "#unseen", "#a"]);
  expect(group.marked.map(({ y }) => y)).toEqual([30, 20]);
});

test("ranges of widths from several screens are joined", () => {
  const all = [
    seen("s1", {
      widths: [
        [320, 400],
        [900, 910],
      ],
    }),
    seen("s2", { widths: [[380, 500]] }),
  ];
  expect(findingsOf(all)[0].widths).toEqual([
    [320, 500],
    [900, 910],
  ]);
});

test("severity comes first, and no kind fills the top of the list", () => {
  const faint = Array.from({ length: 12 }, (_, n) => seen("s1", { key: `.rule-${n}`, harm: 0.6 }));
  const others = [
    seen("s1", { kind: "small-target", severity: "low", harm: 1 }),
    seen("s1", { kind: "overlap", harm: 0.45 }),
    seen("s1", { kind: "crash", severity: "high", harm: 0.1 }),
  ];
  const kinds = findingsOf([...faint, ...others]).map(({ kind }) => kind);
  expect(kinds.slice(0, 4)).toEqual(["crash", "low-contrast", "low-contrast", "overlap"]);
  expect(kinds.at(-1)).toBe("small-target");
});

const finding = {
  id: "overlap-1",
  kind: "overlap",
  url: "http://localhost/admin/users",
  places: 1,
  elements: [element(".ad > p"), element("h1")],
};

test.each([
  [{ id: "overlap-1" }, true],
  [{ kind: "overlap", url: "/admin/" }, true],
  [{ selector: ".ad" }, true],
  [{ id: "overlap-2" }, false],
  [{ kind: "overlap", url: "/shop" }, false],
  [{ selector: "h1" }, false],
])("the ignore %o matches: %s", (rule, matches) => {
  const { findings, ignored } = applyIgnores([finding], [{ ...rule, reason: "Not ours" }]);
  expect({ findings, ignored }).toEqual(
    matches ? { findings: [], ignored: [{ ...finding, reason: "Not ours" }] } : { findings: [finding], ignored: [] },
  );
});

test("ignoring one place does not hide the others", () => {
  expect(applyIgnores([{ ...finding, places: 2 }], [{ selector: ".ad", reason: "Not ours" }]).ignored).toEqual([]);
});
