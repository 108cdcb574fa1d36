import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, it } from "vitest";
import { needsPrograms, programPath } from "./support/needs.js";

const FOLDER = ".github/workflows";

it.runIf(needsPrograms("actionlint")).each(readdirSync(FOLDER))("%s passes actionlint", async (name) => {
  const { all, exitCode } = await execa(programPath("actionlint"), [`${FOLDER}/${name}`], { all: true, reject: false });
  expect({ all, exitCode }).toEqual({ all: "", exitCode: 0 });
});
