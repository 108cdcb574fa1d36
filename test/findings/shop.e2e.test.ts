import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startShop } from "../../examples/shop/server.mjs";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { playwrightProject } from "./runner.js";

const DEFECTS = JSON.parse(readFileSync("examples/shop/defects.json", "utf8"));
const each = (expected) => DEFECTS.map(() => expected);

test("the sample shop, from exploring to a proven fix", async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const run = join(scratch(), "run");
  const explored = await proofwalkJson(["explore", shop.url, "--out", run]);
  expect(explored.data.findings.map(({ kind }) => kind).sort()).toEqual(DEFECTS.map(({ kind }) => kind).sort());

  const project = await playwrightProject();
  const exported = await proofwalk(["export", run, "--out", join(project.folder, "shop.spec.ts")]);
  expect(exported).toMatchObject({ exit: 0, stderr: "" });
  // Each fails at its assertion, and not on the way there.
  const assertion = expect.stringMatching(
    /toBe(LessThanOrEqual|GreaterThanOrEqual)?\(|toEqual\(|not\.toContainText|toHaveAccessibleName|toHaveCount\(|toBeVisible\(/,
  );
  expect(await project.run({ patience: 1000 })).toMatchObject(each({ status: "failed", error: assertion }));
  expect(await proofwalkJson(["recheck", run])).toMatchObject({
    exit: 2,
    data: { findings: each({ state: "still_there" }) },
  });

  shop.setFixed(true);
  expect(await project.run()).toMatchObject(each({ status: "passed", error: undefined }));
  const rechecked = await proofwalkJson(["recheck", run]);
  expect(rechecked).toMatchObject({ exit: 0, data: { findings: each({ state: "fixed" }) } });
  expect(rechecked.data.findings.filter(({ picture }) => !existsSync(picture))).toEqual([]);
}, 600_000);
