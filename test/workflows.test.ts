import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, it } from "vitest";
import { needsPrograms, programPath } from "./support/needs.js";

const FOLDER = ".github/workflows";
const workflows = [
  ...readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, "utf8")]),
  ["the one in docs/ci.md", /```yaml\n(.*?)```/s.exec(readFileSync("docs/ci.md", "utf8"))[1]],
];

it.runIf(needsPrograms("actionlint")).each(workflows)("%s passes actionlint", async (_name, input) => {
  const { all, exitCode } = await execa(programPath("actionlint"), ["-"], { input, all: true, reject: false });
  expect({ all, exitCode }).toEqual({ all: "", exitCode: 0 });
});
