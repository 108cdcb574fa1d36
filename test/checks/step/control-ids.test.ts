import { describe, expect, test } from "vitest";
import { namelessIdentity } from "../../../src/checks/control-identity.js";
import { hasNewControl, showsFinding, withPresentIds } from "../../../src/checks/former-ids.js";
import { groupSightings } from "../../../src/checks/group.js";
import { applyIgnores } from "../../../src/checks/ignore.js";
import { judgeScreen, judgeStep } from "../../../src/checks/judge.js";
import { findingId } from "../../../src/checks/keys.js";
import { isIdleLabel } from "../../../src/heuristics/idle-labels.js";
import { screenWith } from "../facts.js";

const viewport = { width: 1280, height: 800 };
const button = (name, more = {}) => ({
  handle: `b${more.x ?? 0}`,
  role: "button",
  name,
  visibility: "visible",
  actionable: true,
  box: { x: more.x ?? 0, y: 0, width: 30, height: 30 },
  ...more,
});
const page = (path, nodes) => ({ presence: "running", url: `http://localhost${path}`, title: "", viewport, nodes });

function press(before, node, selector, verdict = "no_effect") {
  const element = { role: node.role, name: node.name, text: "", selector, box: node.box };
  const outcome = { action: { verb: "press" }, verdict, element, events: [], diff: {} };
  return { outcome, before, from: before.url, sighting: judgeStep({ outcome, before, after: before }).sightings[0] };
}
const findingsOf = (presses) =>
  groupSightings(
    presses.flatMap(({ sighting }, index) => (sighting ? { screen: `s${index + 1}`, sighting } : [])),
    { presses },
  ).map(({ finding }) => finding);
const reportOf = (presses, findings = findingsOf(presses)) => ({
  findings,
  seenOnce: [],
  ignored: [],
  screens: presses.map(({ from }, index) => ({ id: `s${index + 1}`, url: from })),
});

const save = button("Save");
const pressSave = (path, verdict) => press(page(path, [save]), save, "#save", verdict);

test("a missing page is a finding, unless a model made its address up", () => {
  const events = [{ type: "request", method: "GET", url: "http://localhost/x", resource: "document", status: 404 }];
  const outcome = { action: { verb: "open", url: "/x" }, verdict: "changed", events };
  const step = { outcome, before: page("/", []), after: page("/x", []) };
  expect([false, true].map((guessed) => judgeStep({ ...step, guessed }).sightings.length)).toEqual([1, 0]);
});

describe("a dead control", () => {
  test.each([
    ["/profile", "/billing", 1],
    ["/?page=profile", "/?page=billing", 1],
    ["/billing?sort=date", "/billing", 0],
    ["/orders/1", "/orders/2", 0],
  ])("that worked on %s and not on %s makes %i findings", (worked, dead, times) => {
    expect(findingsOf([pressSave(worked, "changed"), pressSave(dead)])).toHaveLength(times);
  });

  test("in the shared header is one control on all pages", () => {
    const nodes = [button("", { handle: "top", role: "banner" }), { ...save, parent: "top" }];
    const on = (path, verdict) => press(page(path, nodes), save, "#save", verdict);
    expect(findingsOf([on("/a", "changed"), on("/b")])).toEqual([]);
    expect(findingsOf([on("/a"), on("/b")])).toHaveLength(1);
  });

  test("is excused on the page that it names and has led to", () => {
    const on = (path, verdict) => press(page(path, [button("Cart")]), button("Cart"), "#cart", verdict);
    expect(findingsOf([{ ...on("/", "changed"), to: "http://localhost/cart" }, on("/cart")])).toEqual([]);
    expect(findingsOf([{ ...pressSave("/a", "changed"), to: "http://localhost/b" }, pressSave("/b")])).toHaveLength(1);
  });

  test("is excused where it leads back from the page of its neighbour in a menu", () => {
    const [home, stats] = [button("Overview"), button("Stats", { x: 40 })];
    const on = (path, node, to) => ({
      ...press(page(path, [home, stats]), node, "button", to ? "changed" : "no_effect"),
      to: `http://localhost${to ?? path}`,
    });
    expect(findingsOf([on("/", home), on("/", stats, "/stats"), on("/stats", home, "/")])).toEqual([]);
    expect(findingsOf([on("/", home), on("/stats", home, "/")])).toHaveLength(1);
  });

  test("is excused by its whole label, not by its first word", () => {
    const idle = [
      "Reset",
      "Clear all filters (2)",
      "Back to top",
      "Previous month",
      "Sort by price",
      "Filter zurücksetzen",
      "Copy link",
      "‹",
    ];
    const busy = [
      "Reset password",
      "Top up balance",
      "Cancel order",
      "Stop subscription",
      "Copy project",
      "First aid",
      "Today's deals",
      "Zoom meeting",
      "Restablecer contraseña",
      "重置密码",
    ];
    expect(idle.filter((label) => !isIdleLabel(label))).toEqual([]);
    expect(busy.filter((label) => isIdleLabel(label))).toEqual([]);
    expect(["Apply", "Apply coupon"].map((label) => isIdleLabel(label, { desktop: true }))).toEqual([true, false]);
  });
});

describe("ids", () => {
  const icon = (drawing, x, description = "p-2") => button("", { drawing, x, description });
  const [trash, star] = [icon("trash", 0), icon("star", 40)];
  const both = page("/", [trash, star]);
  const present = [trash, star].map((node, n) => press(both, node, `button.p-2.rounded:nth-of-type(${n + 1})`));
  const alone = press(page("/", [trash]), trash, "button.p-2.rounded");
  const released = (one, key) => ({
    ...findingsOf([one])[0],
    id: findingId({ kind: "dead-control", key }),
    formerId: undefined,
  });

  test("of nameless buttons go by their icons, not by their classes or places", () => {
    const restyled = icon("trash", 80, "flex");
    const moved = press(page("/", [star, restyled]), restyled, "button.flex");
    expect(new Set(findingsOf(present).map(({ id }) => id)).size).toBe(2);
    expect([present[0], moved].map(({ sighting }) => findingId(sighting))).toEqual(
      Array(2).fill(findingId(alone.sighting)),
    );
  });

  test.each([
    ["a nameless button", alone, "button button.p-#.rounded", present],
    [
      "a namesake on another page",
      pressSave("/profile"),
      "button save",
      [pressSave("/profile"), pressSave("/billing")],
    ],
  ])("of version 0.1.0 match the same defect, and not %s", (_name, then, key, now) => {
    const old = released(then, key);
    const [same] = now.map(({ sighting }) => findingId(sighting));
    expect(withPresentIds(reportOf([then], [old]), reportOf(now)).findings).toMatchObject([{ id: same }]);
    expect(applyIgnores(findingsOf(now), [{ id: old.id, reason: "Known" }]).ignored).toMatchObject([{ id: same }]);
    expect(showsFinding(now[0].sighting, old)).toBe(true);
  });

  test("of version 0.1.0 are not handed to a namesake once their own defect is gone", () => {
    const old = released(pressSave("/profile"), "button save");
    const baseline = reportOf([pressSave("/profile")], [old]);
    expect(withPresentIds(baseline, reportOf([pressSave("/billing")])).findings).toEqual([old]);
  });

  function unnamed(shape, nodes, stored = (facts) => facts) {
    const screen = page("/", nodes);
    const controls = nodes.map((node) => ({
      ...stored({ identity: namelessIdentity(screen, node) }),
      ...{ ...node, shape, unnamed: true, record: { ...node, text: "", selector: node.handle } },
    }));
    const { sightings } = judgeScreen(screenWith({ controls }));
    return groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting }))).map(({ finding }) => finding);
  }

  test("of unnamed controls with only utility classes are their own, but not in a stored run", () => {
    expect(unnamed("button.inline-flex.rounded", [trash, star])).toHaveLength(2);
    expect(unnamed("button.inline-flex.rounded", [trash, star], () => ({}))).toMatchObject([
      { id: findingId({ kind: "unnamed-control", key: "button button.inline-flex" }) },
    ]);
  });

  test("a component that gains an unnamed control keeps its id, and is new", () => {
    const [[then], [now]] = [[trash], [trash, star]].map((nodes) => unnamed("button.btn", nodes));
    expect(now.id).toBe(then.id);
    expect([then, now].map((finding) => hasNewControl(finding, reportOf([], [then])))).toEqual([false, true]);
  });
});
