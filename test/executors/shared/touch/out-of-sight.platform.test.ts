import { expect, it } from "vitest";
import { notesApp } from "../../../support/mobile/notes-app.js";
import { concurrentRigs } from "../../../support/mobile/rigs.js";
import { answerInProcess } from "../../../support/mobile/tools.js";

answerInProcess();
const useRig = concurrentRigs();

it.concurrent.each([
  ["Far away", "visible", "satisfied"],
  ["Far away", "absent", "failed"],
  ["Nowhere", "visible", "not_found"],
  ["Nowhere", "absent", "satisfied"],
])("expect %s to be %s, in a list that Android cuts off, is %s", async (target, state, verdict) => {
  const { driver } = await (await useRig("adb", { app: notesApp({ rows: 10 }) })).drive();
  expect((await driver.observe()).nodes.map(({ name }) => name)).not.toContain("Far away");
  expect(await driver.step({ verb: "expect", target, state, seconds: 0 })).toMatchObject({ verdict });
});
