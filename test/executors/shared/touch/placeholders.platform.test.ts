// An empty field reports its placeholder as its text, and only newer tools say which of the two it is.
import { describe, expect, it } from "vitest";
import { fieldsToFill } from "../../../../src/snapshot/page/forms.js";
import { concurrentRigs } from "../../../support/mobile/rigs.js";
import { answerInProcess } from "../../../support/mobile/tools.js";

answerInProcess();
const useRig = concurrentRigs();

async function open(tool, old: boolean) {
  const rig = await useRig(tool);
  if (old) Object.assign(rig.mac ?? rig.emulator, { modernIdb: false, hints: false, wdaVersion: "9.6.3" });
  const driven = await rig.drive();
  const field = async () => (await driven.executor.observe()).nodes.find(({ id }) => id === "name");
  const set = async (value) => driven.perform({ verb: "set", target: await driven.spot("name"), value });
  const isWanted = async () => fieldsToFill({ fields: [await field()] }).length === 1;
  return { ...rig, ...driven, field, set, isWanted };
}

it("asks idb for the placeholder", async () => {
  expect(await (await open("idb", false)).field()).toMatchObject({ value: "", placeholder: "Name" });
});

describe.each(["wda", "idb", "adb"])("where an old %s does not tell", (tool) => {
  it("the scout fills the field once, and the placeholder is known from then on", async () => {
    const { field, set, isWanted } = await open(tool, true);
    expect(await isWanted()).toBe(true);
    expect(await set("Kari")).toMatchObject({ readBack: { matches: true } });
    expect([await isWanted(), await field()]).toMatchObject([false, { value: "Kari", placeholder: "Name" }]);
    await set("");
    expect(await field()).toMatchObject({ value: "", placeholder: "Name" });
  });

  it("text that equals the placeholder is typed, and is not taken for proof", async () => {
    const { phone, set } = await open(tool, true);
    expect([(await set("")).status, (await set("Name")).status]).toEqual(["unknown", "unknown"]);
    expect(phone.state.name).toBe("Name");
  });

  it("a made-up value goes into an empty field, and never over the user's text", async () => {
    const verdicts = [];
    for (const held of ["", "Ola Nordmann"]) {
      const { phone, driver } = await open(tool, true);
      phone.state.name = held;
      const { verdict } = await driver.step({ verb: "set", target: "id:name", value: "Sample" }, { madeUp: true });
      verdicts.push([verdict, phone.state.name]);
    }
    expect(verdicts).toEqual([
      ["changed", "Sample"],
      ["rejected", "Ola Nordmann"],
    ]);
  });

  it("text that the app filled in is still reported, and can be replaced", async () => {
    const { phone, field, set } = await open(tool, true);
    phone.state.name = "Ola";
    expect((await field()).value).toBe("Ola");
    await set("Kari");
    expect(await field()).toMatchObject({ value: "Kari", placeholder: "Name" });
  });
});
