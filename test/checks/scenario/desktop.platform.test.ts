import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { needsRig, useRig } from "../../executors/desktop/rig.js";
import { explored } from "../../run/explored.js";

describe.runIf(needsRig())("a GTK app", () => {
  const rig = useRig();

  test("its form is tried with good values and then with bad ones", async () => {
    writeFileSync(join(rig.home, "sample-app"), readFileSync(join(import.meta.dirname, "guest-list.py")));
    const { report } = await explored("app:sample-app", "--max-steps", "20");
    expect(report.findings.filter(({ assertion }) => assertion)).toMatchObject([
      {
        kind: "accepts-invalid",
        summary: '"Add guest" accepts an address with no @ as "Email".',
        confirmation: "confirmed",
      },
      { kind: "duplicate-record", confirmation: "confirmed" },
    ]);
  }, 240_000);
});
