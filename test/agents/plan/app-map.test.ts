import { expect, it } from "vitest";
import { appMap } from "../../../src/agents/plan/app-map.js";
import { signsOf } from "../../../src/agents/plan/requirement-signs.js";
import { matchLabel } from "../../../src/snapshot/label.js";
import { node, screenOf } from "../../support/fake-app.js";

const line = (y) => ({ box: { x: 0, y, width: 80, height: 20 } });
const page = (address, nodes) => ({ address, observation: screenOf(nodes, { url: `http://localhost${address}` }) });
const form = page("/new", [
  node("text", "9 trips found"),
  node("textbox", "Search", { placeholder: "Search" }),
  node("text", "Budget"),
  node("textbox", "", { inputType: "number", required: true, rules: { min: "1", max: "9" } }),
  node("switch", "", { checked: false, actionable: true, tag: "button", ...line(700) }),
  node("checkbox", "", { checked: false, tag: "input", ...line(700) }),
  node("text", "Public", line(702)),
  node("button", "Save"),
]);

it("names each field as a step can, with its limits", () => {
  expect(appMap([form], 6000)).toContain('fields: "Search" "Budget"(number required 1..9) "Public"(switch)\n');
  expect(matchLabel(form.observation, { label: "Public" }, "field").best).toMatchObject([{ role: "switch" }]);
});

it("tells the pages of records once", () => {
  const trip = (name, ...more) => page(`/trips/${name}`, [node("heading", name), node("button", "Edit"), ...more]);
  expect(
    appMap([trip("oslo"), trip("rome", node("button", "Pay"))], 6000)
      .split("\n")
      .at(-1),
  ).toBe('"/trips/rome" is like "/trips/oslo", with "Pay"');
});

it("keeps to its room, lists every page first, and says what it left out", () => {
  const many = [..."abcdefghijklmnopqrstuvwxyz"].map((name) => page(`/${name}`, form.observation.nodes));
  const map = appMap(many, 900);
  expect(map.length).toBeLessThanOrEqual(900);
  expect(map).toMatch(/"\/z"\n… \d+ lines left out/);
});

it("says of which requirement no screen shows a sign", () => {
  const requirements = [{ text: "Users can search trips by budget." }, { text: "Trips export to a calendar file." }];
  expect(signsOf(requirements, [form.observation])).toMatchObject([
    { unseen: [], noSign: false },
    { unseen: ["export", "calendar", "file"], noSign: true },
  ]);
});
