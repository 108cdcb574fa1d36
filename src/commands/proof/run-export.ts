import type { z } from "zod";
import { usageError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { journeyWith } from "../../core/journey.js";
import { Secrets } from "../../core/secrets.js";
import { count, oneLine } from "../../core/text.js";
import { standingCases } from "../../findings/cases/results.js";
import { type Flow, walksOf, withOutcomes } from "../../findings/export/flow.js";
import { playwrightOf } from "../../findings/export/playwright/index.js";
import { xcuitestOf } from "../../findings/export/xcuitest.js";
import { readScreen } from "../../journal/stored-screen.js";
import { pickFinding } from "../../report/index.js";
import { readWalks, type Walk } from "../../run/graph/walks.js";
import type { Context } from "../context.js";
import { saveFile } from "../look/picture.js";
import type { exportInput } from "./finding-input.js";
import { journeyOf, readRun, type StoredRun } from "./stored-run.js";

type ExportInput = z.output<typeof exportInput>;
type ExportFormat = NonNullable<ExportInput["format"]>;

function formatOf({ format, out = "" }: ExportInput, target: string): ExportFormat {
  if (format) return format;
  if (/\.swift$/i.test(out)) return "xcuitest";
  if (/\.jsonc?$/i.test(out)) return "journey";
  if (/\.[cm]?[jt]s$/i.test(out) || !/^(sim|mac|app|android|webdriver):/.test(target)) return "playwright";
  return /^(sim|mac):/.test(target) ? "xcuitest" : "journey";
}

async function flowTo(finding: Finding, stored: StoredRun, walks: Walk[], context: Context): Promise<Flow> {
  // Nothing is performed, so no secret is asked for.
  const { target, conditions, steps } = await journeyOf(finding, stored, {
    ...context,
    variables: async () => () => undefined,
  });
  const screen = await readScreen(stored.journal.folder, finding.screen).catch(() => undefined);
  const framed = screen?.observation.nodes.some(({ role }) => role === "iframe");
  const name = `${finding.id}: ${finding.summary}`;
  return { name, target, conditions, steps: withOutcomes(steps, walks), finding, framed };
}

/** A test for each case that passed. One that failed is a finding, and a blocked one proves nothing. */
function casesOf({ journal }: StoredRun, walks: Walk[]): Flow[] {
  const { target = "", conditions, setup = [] } = walks[0] ?? {};
  return standingCases(journal.entries)
    .filter(({ outcome }) => outcome.result === "pass")
    .map(({ outcome: { name }, steps }) => ({
      name,
      target,
      conditions,
      steps: withOutcomes([...setup, ...steps], walks),
    }));
}

/** A scout's walk follows no plan, so of its run the findings are what is worth a test. */
async function flowsOf(input: ExportInput, format: ExportFormat, stored: StoredRun, context: Context): Promise<Flow[]> {
  const { report, journal } = stored;
  const { walks } = readWalks(journal.entries);
  if (input.finding) return [await flowTo(pickFinding(report, input.finding), stored, walks, context)];
  const walked = report.cases
    ? casesOf(stored, walks)
    : walksOf(walks, oneLine(report.mission, 120) || "the steps still work");
  const holdsFindings = format === "playwright" || (format === "xcuitest" && report.cases);
  if (input.walk || !holdsFindings || report.findings.length === 0) return walked;
  const findings = await Promise.all(report.findings.map((finding) => flowTo(finding, stored, walks, context)));
  return report.planner === "scout" ? findings : [...walked, ...findings];
}

/** The walks that began alike as one, with a fresh start between each and the next. */
function joined(first: Flow, flows: readonly Flow[], context: Context) {
  const { name, target, conditions, finding } = first;
  const alike = flows.filter(
    (flow) => JSON.stringify([flow.target, flow.conditions]) === JSON.stringify([target, conditions]),
  );
  const leftOut = flows.length - alike.length;
  if (leftOut > 0) context.progress(`Left out: ${count(leftOut, "walk")} with another start or other conditions.`);
  const steps = alike.flatMap((flow) => [{ verb: "restart" as const }, ...flow.steps.map(({ action }) => action)]);
  return { name: name.replace(/, walk 1$/, ""), target, conditions, finding, steps: steps.slice(1) };
}

function write(format: ExportFormat, flows: Flow[], input: ExportInput, stored: StoredRun, context: Context) {
  const [first] = flows;
  if (!first)
    throw usageError("This run made no step that could be exported. Name one of its findings, or make steps first.");
  if (format === "playwright")
    return playwrightOf(flows, { plain: /\.[cm]?js$/i.test(input.out ?? ""), offline: stored.offline });
  const testOf = (flow: Flow) => ({ ...flow, steps: flow.steps.map(({ action }) => action) });
  if (format === "xcuitest" && stored.report.cases) return xcuitestOf(testOf(first), ...flows.slice(1).map(testOf));
  const { name, finding, ...way } = joined(first, flows, context);
  if (format === "xcuitest") return xcuitestOf({ name, finding, ...way });
  const journey = journeyWith({ name, ...way });
  return { source: `${JSON.stringify(journey, null, 2)}\n`, unexpressed: [] };
}

export async function runExport(input: ExportInput, context: Context) {
  if (input.finding && input.walk) throw usageError("Give either a finding or --walk, not both.");
  const stored = await readRun(input.run, context);
  const format = formatOf(input, stored.report.target);
  // A run of version 1 has its tokens unmasked.
  const flows = new Secrets().redactDeep(await flowsOf(input, format, stored, context));
  const { source, unexpressed } = write(format, flows, input, stored, context);
  for (const line of unexpressed) context.progress(`Left for you to write: ${oneLine(line, 300)}`);
  return { format, source, unexpressed, file: input.out && (await saveFile(source, input.out, context)) };
}
