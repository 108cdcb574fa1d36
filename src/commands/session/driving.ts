// What a session's Run gives to whoever drives it by hand: what is left to try, and proof of what was found.
import { z } from "zod";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { count, oneLine } from "../../core/text.js";
import type { Run } from "../../run/run.js";
import { defineCommand } from "../command.js";
import type { Context, Lease } from "../context.js";
import { fitting, limitFlag, limitOf } from "../limit.js";
import { requireTarget, type TargetInput, targetFlags } from "../target/flags.js";

export async function usingRun<T>(
  input: TargetInput,
  context: Context,
  work: (run: Run, lease: Lease) => Promise<T>,
): Promise<T> {
  const lease = await context.open(requireTarget(input, context));
  const { run, release } = lease;
  try {
    if (!run) throw usageError("This needs a session. Open one with `proofwalk session open TARGET --as NAME`.");
    return await work(run, lease);
  } finally {
    await release();
  }
}

export const frontier = defineCommand({
  name: "frontier",
  group: "session",
  summary: "List the links, controls and forms that a session has seen and not tried.",
  details:
    "Those of the present screen come first. It leaves out what looks irreversible, and most rows of a long list.",
  examples: ["frontier @shop"],
  input: z.object({ ...targetFlags, ...limitFlag }),
  positionals: ["target"],
  run: (input, context) => usingRun(input, context, async (run) => ({ untried: await run.frontier() })),
  render({ untried }, input) {
    const line = ({ ref, control, address, screen, page }: (typeof untried)[number]): string =>
      oneLine(
        [ref, control, address && `to ${address}`, !ref && !address && `on ${page ?? screen}`]
          .filter(Boolean)
          .join(" "),
        300,
      );
    const shown = fitting(untried, limitOf(input) - 200, line);
    const more =
      shown.length < untried.length ? [`… ${untried.length - shown.length} more left out. Raise --max-chars.`] : [];
    const head = untried.length > 0 ? `${untried.length} not tried yet:` : "All that has been seen has been tried.";
    return [head, ...shown.map(line), ...more].join("\n");
  },
});

export const confirm = defineCommand({
  name: "confirm",
  group: "session",
  summary: "Replay a session's measured findings in a fresh browser context, and shorten their steps.",
  details:
    "The session's own page is left as it is. The replays follow the rules of explore: what the steps created is " +
    "created again and listed, and changes to other data are held. The results go into `report @NAME`.",
  examples: ["confirm @shop"],
  input: z.object(targetFlags),
  positionals: ["target"],
  run: (input, context) =>
    usingRun(input, context, async (run) => {
      const { confirmFindings } = await import("../../findings/confirm/confirm.js");
      const { buildReport } = await import("../../findings/assemble.js");
      const { signal } = context;
      const progress = (done: number, total: number) =>
        context.progress(`Replaying, ${done}/${count(total, "finding")} done`, { passing: true });
      const { journal } = run.log;
      const { checks } = run.options;
      await run.observe({ fresh: true, signal });
      const twin = await run.fork({ fresh: true, signal });
      if (!twin) throw new ProofwalkError("This target cannot be opened twice. Use `proofwalk recheck` on its report.");
      await confirmFindings({ journal, runFor: async () => twin, checks, signal, progress }).finally(() =>
        twin.finish(),
      );
      const report = await buildReport(journal.folder, { ignores: (await context.config()).ignore, checks });
      const findings = [...report.findings, ...report.seenOnce].filter(({ source }) => source === "measured");
      return {
        findings: findings.map(({ id, summary, confirmation, notReplayed, steps }) => ({
          id,
          summary,
          confirmation,
          notReplayed,
          steps,
        })),
      };
    }),
  render: ({ findings }) =>
    findings
      .map(({ id, summary, confirmation, notReplayed, steps }) => {
        const detail =
          confirmation === "confirmed" ? ` in ${count(steps.length, "step")}` : notReplayed ? ` (${notReplayed})` : "";
        return `${confirmation.replace("_", " ")}${detail}: ${id}: ${oneLine(summary, 200)}`;
      })
      .join("\n") || "This session has no measured findings to replay.",
});
