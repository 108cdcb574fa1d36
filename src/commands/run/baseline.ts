import { z } from "zod";
import { SEVERITIES } from "../../core/finding.js";
import type { Baseline } from "../../core/report.js";
import { oneLine } from "../../core/text.js";
import type { Context } from "../context.js";
import { validate } from "../validate.js";

const identified = z.array(z.object({ id: z.string() }));
const texts = z.array(z.string());

/** What a comparison reads. A fault in it has to show before the run, not when its report is written. */
const compared = z.object({
  findings: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      severity: z.enum(SEVERITIES),
      summary: z.string(),
      screens: z.array(z.string()),
      steps: z.array(z.string()),
      measured: z.string().optional(),
      elements: z.array(z.object({ name: z.string(), text: z.string() })),
      widths: z.array(z.tuple([z.number(), z.number()])).optional(),
    }),
  ),
  seenOnce: identified,
  ignored: identified,
  screens: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      url: z.string().optional(),
      viewport: z.object({ width: z.number() }),
      content: z.object({ headings: texts, items: texts, links: texts, texts }).optional(),
    }),
  ),
  steps: z.array(z.object({ text: z.string(), action: z.object({ verb: z.string() }) })),
  coverage: z.object({ skippedChecks: z.array(z.object({ kind: z.string(), why: z.string() })) }),
});

export async function readBaseline(run: string | undefined, context: Context): Promise<Baseline | undefined> {
  if (run === undefined) return undefined;
  const { readReport } = await import("../../report/index.js");
  const { withContent } = await import("../../findings/with-baseline.js");
  const path = await context.runFolder(run);
  const report = await readReport(path);
  validate(compared, report, { label: `The baseline ${oneLine(run, 300)} is not as proofwalk wrote it` });
  // An older report does not say what its screens held, but its run folder does.
  return { run, report: await withContent(path.replace(/(^|[\\/])report\.json$/, "$1."), report) };
}
