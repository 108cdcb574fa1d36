import { expect, test } from "vitest";
import { consentsTo } from "../../../src/commands/files/consent.js";
import { openWithReset } from "../../../src/commands/run/reset.js";

test("a yes to a config's command is kept for that command in that folder only", async () => {
  const answering = (answer) => ({ confirm: async () => answer });
  expect(await consentsTo("make seed", "/shop", {})).toBe(false);
  expect(await consentsTo("make seed", "/shop", answering(false))).toBe(false);
  expect(await consentsTo("make seed", "/shop", answering(true))).toBe(true);
  const later = [
    consentsTo("make seed", "/shop", {}),
    consentsTo("make", "/shop", {}),
    consentsTo("make seed", "/x", {}),
  ];
  expect(await Promise.all(later)).toEqual([true, false, false]);
});

test("the data is restored before the app opens, before each restart, and after it closes", async () => {
  const order = [];
  const note = (what) => async () => void order.push(what);
  const open = async () => {
    order.push("open");
    return { driver: { step: async ({ verb }) => order.push(verb) }, release: note("close") };
  };
  const { driver, release } = await openWithReset(open, note("reset"));
  for (const verb of ["back", "restart"]) await driver.step({ verb });
  await release();
  expect(order).toEqual(["reset", "open", "back", "reset", "restart", "close", "reset"]);
});
