import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { execa } from "execa";
import { expect, it } from "vitest";
import { scratch } from "../support/scratch.js";

const check = (...args: string[]) =>
  execa(process.execPath, ["scripts/generate-docs.mjs", "--check", ...args], { reject: false });

it("the command reference and the schemas are up to date", async () => {
  expect(await check()).toMatchObject({ stderr: "", exitCode: 0 });
});

it("a stale reference fails the check", async () => {
  const copy = scratch();
  cpSync("docs", copy, { recursive: true });
  writeFileSync(join(copy, "commands.md"), readFileSync("docs/commands.md", "utf8").replace("--annotate", "--mark"));
  expect(await check("--docs", copy)).toMatchObject({
    stderr: expect.stringMatching(/commands.md is stale/),
    exitCode: 1,
  });
});

it("the published schemas take what the docs show, and refuse mistakes", () => {
  const schema = (name: string) =>
    new Ajv().compile(JSON.parse(readFileSync(`docs/schemas/${name}.schema.json`, "utf8")));
  const [journey, config] = [schema("journey"), schema("config")];
  const example = JSON.parse(/```json\n(.*?)```/s.exec(readFileSync("docs/driving.md", "utf8"))?.[1] ?? "");
  expect(journey(example)).toBe(true);
  for (const step of ["pres:Save", { verb: "press" }, { press: 1 }, 3]) expect(journey({ steps: [step] })).toBe(false);
  expect(config({ model: "gemini", ignore: [{ kind: "overlap", reason: "by design" }] })).toBe(true);
  expect(config({ modle: "gemini" })).toBe(false);
});
