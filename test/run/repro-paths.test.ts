import { expect, test } from "vitest";
import { recentPaths } from "../../src/run/graph/repro-paths.js";

const at = (page) => ({ screen: page, address: `http://shop.test/${page}` });
const press = (name) => ({ verb: "press", target: { role: "button", name } });
const step = (from, name, to) => ({
  from: at(from),
  to: at(to),
  outcome: { action: press(name), replay: press(name), verdict: "changed", events: [] },
});

test("the recent paths to a payment keep each choice that was made on the pages before it", () => {
  const steps = [
    step("home", "Offers", "home"),
    step("home", "Services", "services"),
    step("services", "Boiler", "services"),
    step("services", "Book", "time"),
    step("time", "Monday", "time"),
    step("time", "Pay", "payment"),
  ];
  const moment = { walk: { start: at("home"), steps }, taken: steps.length };
  const open = (page) => ({ verb: "open", url: at(page).address });
  expect(recentPaths({}, moment)).toEqual([
    [open("time"), ...["Monday", "Pay"].map(press)],
    [open("services"), ...["Boiler", "Book", "Monday", "Pay"].map(press)],
  ]);
});
