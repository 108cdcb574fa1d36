import { expect, test } from "vitest";
import { judgeScreen } from "../../src/checks/judge.js";
import { BUILT_IN, CHECKS } from "../../src/checks/registry.js";
import { element, screenWith } from "./facts.js";

const grey = (ratio, more = {}) => ({
  ratio,
  ink: [9, 9, 9],
  backdrop: [0, 0, 0],
  type: "normal",
  blamed: "color",
  value: "grey",
  ...more,
});
const by = (thresholds) => ({ checks: { ...BUILT_IN, thresholds: { ...BUILT_IN.thresholds, ...thresholds } } });
const kindsOf = (facts, thresholds) => judgeScreen(screenWith(facts), by(thresholds)).sightings.map(({ kind }) => kind);

test("each check has a kind of its own, a sentence, and exemptions with names of their own", () => {
  expect(new Set(CHECKS.map(({ kind }) => kind)).size).toBe(CHECKS.length);
  for (const { kind, means, exemptions = [] } of CHECKS) {
    for (const sentence of [means, ...exemptions.map((each) => each.means)]) expect(sentence, kind).toMatch(/\w.*\.$/);
    expect(new Set(exemptions.map(({ name }) => name)).size, kind).toBe(exemptions.length);
  }
});

test.each([
  ["textContrast", "low-contrast", 7, 3, { texts: [element("text", "Note", { contrast: grey(4) })] }],
  [
    "targetSize",
    "small-target",
    44,
    16,
    {
      controls: [
        element("button", "Go", { box: { x: 0, y: 0, width: 20, height: 20 }, crowded: { by: "link", room: 20 } }),
      ],
    },
  ],
  [
    "imageStretch",
    "distorted-image",
    1.05,
    2,
    { images: [element("img", "Mug", { url: "/a.png", aspect: { natural: 1, drawn: 1.3 } })] },
  ],
])("%s decides %s", (name, kind, strict, loose, facts) => {
  expect([kindsOf(facts), kindsOf(facts, { [name]: strict }), kindsOf(facts, { [name]: loose })]).toEqual([
    [kind],
    [kind],
    [],
  ]);
});

test("an exemption is counted by its name, and what is missing or unproven is not a pass", () => {
  const texts = [
    element("text", "Send", { contrast: grey(2), exempt: "disabled" }),
    element("text", "Save", { contrast: grey(2), exempt: "disabled" }),
    element("text", "Note", { contrast: grey(5, { unproven: true }) }),
  ];
  const missing = [{ fact: "images", why: "no images" }];
  const { sightings, suppressed, skipped } = judgeScreen(screenWith({ texts, missing }), by({ textContrast: 7 }));
  expect(sightings).toEqual([]);
  expect(suppressed).toEqual([
    { kind: "low-contrast", exemption: "disabled", means: expect.any(String), count: 2, example: "Send" },
  ]);
  expect(skipped.map(({ kind }) => kind)).toEqual(["broken-image", "distorted-image", "low-contrast"]);
});

test("of one defect, the elements with no selector are only counted", () => {
  const faint = element("text", "Note", { contrast: grey(2) });
  const texts = [{ ...faint, record: undefined }, faint, { ...faint, record: undefined }];
  expect(judgeScreen(screenWith({ texts })).sightings).toMatchObject([{ elements: [{ selector: "#text" }], more: 2 }]);
});

test("a fault of layout is judged from its stored ink", () => {
  const { record } = element("button", "Pay");
  const faults = (shown) => [
    {
      kind: "stray-wrap",
      variant: "last",
      key: "nav",
      size: 3,
      share: 0.25,
      cleared: true,
      ink: { shown },
      elements: [record],
      alike: [],
    },
  ];
  expect([11, 12].map((shown) => kindsOf({ layout: { faults: faults(shown), skipped: [] } }))).toEqual([
    [],
    ["stray-wrap"],
  ]);
});
