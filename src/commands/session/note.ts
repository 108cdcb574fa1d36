import { z } from "zod";
import { usageError } from "../../core/errors.js";
import { SEVERITIES, type Sighting } from "../../core/finding.js";
import { boxOf, intersect } from "../../core/geometry.js";
import { fold, oneLine, quote } from "../../core/text.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { defineCommand } from "../command.js";
import { requireKind } from "../files/checks.js";
import { requireNode } from "../look/element.js";
import { element } from "../steps/verb.js";
import { requireTarget, targetFlags } from "../target/flags.js";
import { maskedDriver } from "../target/masked-driver.js";

const NEEDS_SESSION = "A note goes into a session's journal. Open one with `proofwalk session open TARGET --as NAME`.";

export const note = defineCommand({
  name: "note",
  group: "session",
  summary: "Record a finding that you saw, on an element of the present screen, for the session's report.",
  examples: [
    "note @shop e12 'The total ignores the discount' --severity high",
    "note @shop 'The page keeps its light background in dark mode'",
  ],
  input: z.object({
    ...targetFlags,
    element: element
      .optional()
      .meta({ value: "ELEMENT", description: "What is at fault. By default the whole screen." }),
    summary: z.string().trim().min(1).max(2000).describe("What is wrong, in one sentence."),
    severity: z.enum(SEVERITIES).default("medium").describe("How much it harms a user (medium)."),
    kind: z.string().default("visual").meta({ value: "KIND", description: "One of the report's kinds (visual)." }),
    expected: z.string().max(2000).optional().meta({ value: "TEXT", description: "What should be there." }),
  }),
  positionals: ["target", "element", "summary"],
  async run(input, context) {
    await requireKind(input.kind, "--kind");
    const lease = await context.open(requireTarget(input, context));
    try {
      const { run, session } = lease;
      const driver = maskedDriver(lease.driver);
      if (!run) throw usageError(NEEDS_SESSION);
      let node = input.element ? await requireNode(driver, input.element) : undefined;
      // The evidence is a picture of what is in view.
      if (node && input.element && !intersect(node.box, boxOf((await driver.latest()).viewport))) {
        await lease.step({ verb: "reveal", target: driver.refOf(node) }, { signal: context.signal });
        node = await requireNode(driver, driver.refOf(node));
      }
      const elements = node ? await driver.records([node]) : [];
      const summary = driver.secrets.redact(oneLine(input.summary, 2000));
      const { kind, severity, expected } = input;
      const key = `note ${elements[0]?.selector ?? ""} ${fold(summary)}`;
      const { viewport } = await driver.observe();
      const sighting: Sighting = { kind, severity, source: "model", summary, expected, key, elements, viewport };
      await run.submit(sighting);
      const { findingId } = await import("../../checks/keys.js");
      return { id: findingId(sighting), kind, severity, summary, elements, on: node && nodeLabel(node), session };
    } finally {
      await lease.release();
    }
  },
  render: ({ id, severity, summary, on }) =>
    `Noted ${id} (${severity}) on ${on ?? "the screen"}: ${quote(summary, 300)}`,
});
