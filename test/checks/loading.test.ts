import { expect, test } from "vitest";
import { surveyWhenLoaded } from "../../src/gather/content/loading.js";

const box = { x: 0, y: 0, width: 30, height: 30 };
const observation = { presence: "running", url: "http://localhost/", viewport: box, nodes: [] };

/** An app that shows each of these in turn, and stays on the last: a spinner by its handle, nothing, or its content. */
function app() {
  let states = [];
  const driver = {
    executor: { capabilities: {} },
    observe: async () => observation,
    async query() {
      const state = states.length > 1 ? states.shift() : states[0];
      const loaders = /^(empty|done)$/.test(state) ? [] : [{ handle: state, shape: "div.spinner", name: "", box }];
      return { texts: [], images: state === "done" ? [{}] : [], controls: [], loaders };
    },
  };
  return async (...shown) => {
    states = shown;
    const { stuck, unwatched } = await surveyWhenLoaded(driver, { observation, patienceMs: 5 });
    return unwatched ? "skipped" : stuck.map(({ earlier }) => (earlier ? "earlier" : "waited")).join();
  };
}

test("a loader is called stuck only for a wait that was made", async () => {
  const look = app();
  const looks = [
    await look("a"),
    await look("a"),
    await look("b", "done"),
    await look("c"),
    await look("d"),
    await look("e"),
  ];
  expect(looks).toEqual(["waited", "earlier", "", "waited", "waited", "skipped"]);
});

test("a loader that comes after an empty start gets its own wait", async () => {
  expect(await app()("empty", "a")).toBe("waited");
});
