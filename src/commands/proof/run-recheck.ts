import { join, resolve } from "node:path";
import type { z } from "zod";
import { usageError } from "../../core/errors.js";
import { allFindings } from "../../core/report.js";
import { count, oneLine } from "../../core/text.js";
import { type FindingPlaces, placesOf } from "../../findings/recheck/places.js";
import { type Rechecked, recheck, STATE_WORDS } from "../../findings/recheck/recheck.js";
import { judgeRun } from "../../findings/sightings.js";
import { pickFinding } from "../../report/index.js";
import type { Context } from "../context.js";
import { visualRecheck } from "../review/visual-recheck.js";
import { policyOf } from "../run/policy.js";
import { openWithReset, resetOf } from "../run/reset.js";
import { openOptionsOf } from "../target/flags.js";
import { portableTarget } from "../target/parse.js";
import type { recheckInput } from "./finding-input.js";
import { journeyOf, readRun } from "./stored-run.js";

/** A bare origin stands for the same page on that server. */
function retarget(own: string, other: string | undefined): string {
  if (other === undefined) return own;
  if (!/^https?:/.test(own) || !/^https?:\/\/[^/?#]+\/?$/.test(other) || !URL.canParse(own)) return other;
  const { pathname, search, hash } = new URL(own);
  return other.replace(/\/$/, "") + pathname + search + hash;
}

function textOf(findings: readonly Rechecked[]): string {
  if (findings.length === 0) return "This run has no findings to recheck.";
  const totals = Object.entries(STATE_WORDS).flatMap(([state, words]) => {
    const amount = findings.filter((finding) => finding.state === state).length;
    return amount > 0 ? `${amount} ${words}` : [];
  });
  const lines = findings.flatMap(({ state, id, summary, why, picture }) => [
    `${STATE_WORDS[state]}: ${id}: ${oneLine(summary, 200)}`,
    ...(why === summary ? [] : [`  ${why}`]),
    ...(picture ? [`  ${picture}`] : []),
  ]);
  return [`${count(findings.length, "finding")}: ${totals.join(", ")}.`, ...lines].join("\n");
}

export async function runRecheck(input: z.output<typeof recheckInput>, context: Context) {
  if (input.target?.startsWith("@")) throw usageError("A recheck starts afresh, so it takes a target and no session.");
  const stored = await readRun(input.run, context);
  const { journal, report } = stored;
  const listed = report.findings.length > 0 ? report.findings : report.seenOnce;
  const chosen = input.finding ? [pickFinding(report, input.finding)] : listed;
  const other = input.target && portableTarget(input.target, context.cwd);
  const judged = await judgeRun(journal);
  const byHand = report.planner === "hand" || report.cases !== undefined;
  const all: FindingPlaces[] = [];
  for (const finding of chosen) all.push(placesOf(finding, await journeyOf(finding, stored, context), judged, byHand));
  const options = await openOptionsOf({ ...input, offline: input.offline ?? (!other && stored.offline) }, context);
  const reset = await resetOf(input.reset, other ?? report.target, context);
  const findings = await recheck(all, {
    open: (target, conditions) =>
      openWithReset(() => context.open(retarget(target, other), { ...options, conditions }), reset),
    policy: { ...policyOf(input, context), resets: reset !== undefined, trials: report.planner === "scout" },
    run: journal.folder,
    out: input.out ? resolve(context.cwd, input.out) : join(journal.folder, "recheck"),
    known: new Set(allFindings(report).map(({ id }) => id)),
    visual: await visualRecheck(input, journal, context),
    signal: context.signal,
    progress: (line) => context.progress(line, { passing: true }),
  });
  return { findings, text: textOf(findings) };
}
