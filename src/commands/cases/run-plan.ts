import { join } from "node:path";
import type { z } from "zod";
import { appMap, mappedScreens } from "../../agents/plan/app-map.js";
import { type RequirementSigns, signsOf } from "../../agents/plan/requirement-signs.js";
import { groupBy } from "../../core/group-by.js";
import type { Report } from "../../core/report.js";
import { count, oneLine } from "../../core/text.js";
import { readJournal } from "../../journal/read.js";
import { readScreen } from "../../journal/stored-screen.js";
import { readReport } from "../../report/index.js";
import { inTriageOrder } from "../../report/triage.js";
import { readWalks } from "../../run/graph/walks.js";
import type { Context, ProgressOptions } from "../context.js";
import { fitting, limitOf } from "../limit.js";
import { exploreInput } from "../run/explore-input.js";
import { runExplore } from "../run/run-explore.js";
import type { planInput } from "./inputs.js";

const PLAN_CHARS = 5900;
/** The map gets what these shares of the room leave over. */
const SHARES = { findings: 0.15, requirements: 0.22 };
const UNSEEN_WORDS = 6;
const COSMETIC = /^(low-contrast|unnamed-control|small-target|broken-image|distorted-image|a11y)$/;

function section(title: string, lines: string[], room: number): string[] {
  const shown = fitting(lines, room - title.length - 30, (line) => line);
  return lines.length === 0
    ? []
    : [title, ...shown, ...(shown.length < lines.length ? [`  and ${lines.length - shown.length} more`] : [])];
}

function requirementLines(signs: RequirementSigns[], room: number): string[] {
  const missing = signs.filter(({ noSign }) => noSign).map(({ id }) => id);
  const lines = signs.map(({ id, text, unseen }) => {
    const words = unseen.length > 0 ? ` [${oneLine(unseen.slice(0, UNSEEN_WORDS).join(" "), 70)}]` : "";
    return `  ${id} ${oneLine(text, Math.max(30, Math.min(100, room / signs.length - words.length - 25)))}${words}`;
  });
  const title = `Requirements, with [words that no screen showed].${missing.length > 0 ? ` No sign of ${oneLine(missing.join(" "))}.` : ""}`;
  return section(title, lines, room);
}

/** The kinds that no case would test get one line each. */
function findingLines({ findings }: Report): string[] {
  const groups = groupBy(inTriageOrder(findings), ({ kind, id }) => (COSMETIC.test(kind) ? kind : id));
  return groups.flatMap(([first, ...others]) =>
    first
      ? `  ${first.kind}${others.length > 0 ? ` ×${others.length + 1}` : first.confirmation === "confirmed" ? "" : " (unconfirmed)"}: ${oneLine(first.summary, 130)}`
      : [],
  );
}

/** What the walk did not do is where a case is needed most. */
function notTried({ coverage, reason }: Report): string[] {
  if (reason.includes("--max-time"))
    return [
      `The time ran out with ${count(coverage.untried.length, "control")} not tried, so pages and words are missing here.`,
    ];
  return coverage.untried.length > 0
    ? [`Not tried: ${count(coverage.untried.length, "control")}, so there may be more screens.`]
    : [];
}

export async function runPlan(
  { maxChars = PLAN_CHARS, viewport, device, ...input }: z.output<typeof planInput>,
  context: Context,
) {
  const walk = {
    ...input,
    viewport: viewport && [viewport],
    device: device && [device],
    model: "scout",
    critic: "off",
  };
  // An agent pays for every line of a log.
  const quiet: Context = Object.create(context, {
    progress: {
      value: (line: string, options?: ProgressOptions) =>
        context.progress(line, { ...options, minor: options?.passing }),
    },
  });
  const result = await runExplore(exploreInput.parse(walk), quiet);
  const { folder } = result;
  const report = await readReport(folder);
  const read = await Promise.all(
    report.screens.map(async ({ id }) => [id, (await readScreen(folder, id)).observation] as const),
  );
  const screens = new Map(read);
  const requirements = signsOf(report.requirements?.map(({ id, text }) => ({ id, text })) ?? [], [...screens.values()]);
  if (screens.size === 0) return { ...result, requirements };

  const limit = limitOf({ maxChars });
  const found = findingLines(report);
  const head = [
    ...(result.status === "error" ? [`error: ${oneLine(result.reason, 300)}`] : []),
    `${count(screens.size, "screen")} in ${count(result.steps, "step")}. Quoted labels work in steps; → marks a heading that is a link.`,
  ];
  const tail = [
    ...notTried(report),
    ...section(`The checks found ${report.findings.length}, which need no case:`, found, limit * SHARES.findings),
    ...requirementLines(requirements, limit * SHARES.requirements),
    `Report: ${join(folder, "report.md")}`,
  ];
  const mapped = mappedScreens(readWalks(readJournal(folder).entries).walks, screens);
  const map = appMap(mapped, limit - [...head, ...tail].join("\n").length - 2);
  return { ...result, requirements, text: [...head, map, ...tail].join("\n") };
}
