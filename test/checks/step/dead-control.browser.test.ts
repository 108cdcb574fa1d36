import { beforeAll, expect, test } from "vitest";
import { groupSightings } from "../../../src/checks/group.js";
import { useBrowser } from "../inspect.js";

const app = useBrowser({
  routes: {
    "/shop": `<script>addEventListener("click", (event) => event.target.closest("a") && event.preventDefault())</script>
      <button>Track parcel</button> <a href="#">Terms</a> <a href="#">Privacy</a> <a href="/help">Help</a>
      <a href="/shop">Shop</a> <a href="#basket">Basket</a> <b id="basket">Empty</b>
      <div role="tablist"><button role="tab" aria-selected="true">Details</button></div>
      <ul><li class="active"><a href="#">Newest</a></li></ul>
      <button>Clear filters</button> <button onclick="hit('saved')">Save draft</button>
      <button onclick="fetch('https://api.example/like').catch(() => {})">Like</button>
      <button onclick="navigator.clipboard.writeText('A1')">Get code</button>
      <p onclick="">Fine print</p>
      <form><input aria-label="Email" required><br><button>Subscribe</button></form>
      <p><input aria-label="Task"> <button>Add task</button></p>
      <p><input type="file" aria-label="Photo"> <button>Upload</button></p>
      <button class="more" style="width:30px;height:30px"></button>
      <button onclick="if (this.textContent == 'Open 6') this.textContent = 'Open 5'">Open 6</button>
      <svg width="80" height="30"><g role="button" tabindex="0" aria-label="Edge"><rect width="80" height="30"/></g></svg>
      <button onclick="order.id">Reorder</button>
      <button onclick="note.textContent = 'Shown'">Show note</button><p id="note"></p>`,
  },
});
beforeAll(() => app.open(`${app.site.url}/shop`));

test("a button that does nothing is dead", async () => {
  expect((await app.press("Track parcel")).sightings).toMatchObject([
    { kind: "dead-control", severity: "high", summary: 'Pressing the button "Track parcel" does nothing.' },
  ]);
});

test("one with no name is told by its class", async () => {
  expect((await app.press("css:.more")).sightings).toMatchObject([
    { summary: "Pressing the button button.more does nothing." },
  ]);
});

test("a link that does not go where it points is dead", async () => {
  expect((await app.press("Help")).sightings).toMatchObject([{ kind: "dead-control", severity: "medium" }]);
});

test("links with no address are one finding", async () => {
  const sightings = [...(await app.press("Terms")).sightings, ...(await app.press("Privacy")).sightings];
  expect(groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting })))).toMatchObject([
    { finding: { places: 2 } },
  ]);
});

test.each([
  ["a link to the present page", "link:Shop"],
  ["a link to a part that is in view", "link:Basket"],
  ["the tab that is open", "Details"],
  ["the active item of a menu", "Newest"],
  ["a reset with nothing to reset", "Clear filters"],
  ["a button that saves quietly", "Save draft"],
  ["a button whose request was held back", "Like"],
  ["a button that copies", "Get code"],
  ["text that merely listens", "Fine print"],
  ["a button beside an empty field", "Add task"],
  ["an upload with no file chosen", "Upload"],
  ["a form that the browser refuses", "Subscribe"],
  ["an edge of a diagram", "Edge"],
])("%s is not dead", async (_name, target) => {
  expect((await app.press(target)).sightings).toEqual([]);
});

test("a button that throws is one finding, the error", async () => {
  expect((await app.press("Reorder")).sightings).toMatchObject([
    { kind: "page-error", severity: "high", elements: [{ name: "Reorder" }] },
  ]);
});

test.each([
  ["Show note", "Show note"],
  ["Open 6", "Open 5"],
])("the button %j has worked, and is not dead the second time, as %j", async (first, second) => {
  const presses = [await app.press(first), await app.press(second)];
  const seen = presses.flatMap(({ sightings }) => sightings.map((sighting) => ({ screen: "s1", sighting })));
  expect(seen).toHaveLength(1);
  expect(groupSightings(seen, { presses })).toEqual([]);
});
