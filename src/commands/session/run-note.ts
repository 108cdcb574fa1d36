import type { z } from "zod";
import { findingId } from "../../checks/keys.js";
import { type Action, isAssertion, type Locator } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import { EXIT, ProofwalkError, usageError } from "../../core/errors.js";
import type { Sighting } from "../../core/finding.js";
import { didNotHold, type Outcome, succeeded } from "../../core/outcome.js";
import { count, fold, oneLine, quote } from "../../core/text.js";
import { nodeInView, refAtFault } from "../../findings/cases/record.js";
import { journalledSightings } from "../../findings/cases/standing.js";
import { confirmFindings } from "../../findings/confirm/confirm.js";
import { type TakenNote, takeNote } from "../../findings/notes/take-note.js";
import { readJournal } from "../../journal/read.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import type { Context, Lease } from "../context.js";
import { refuseRefs } from "../files/cases.js";
import { requireKind } from "../files/checks.js";
import { requireNode } from "../look/element.js";
import { expandStep } from "../steps/parse.js";
import { maskedDriver } from "../target/masked-driver.js";
import { usingRun } from "./driving.js";
import type { changeInput, dropInput, noteInput } from "./note-input.js";

const STEPS_SHOWN = 20;
const PLACE = { width: 80, height: 40 };

function assertionIn(written: string): Action {
  const [step, ...more] = expandStep(written, "--assert");
  if (!step || more.length > 0 || !isAssertion(step))
    throw usageError("--assert takes one assertion, such as expect:Total=90. See `proofwalk help steps`.");
  refuseRefs(step, "--assert");
  return step;
}

/** An assertion that has just failed is not judged again, since one about a form would send it twice. */
async function failureOf(assertion: Action, run: Run, lease: Lease, { signal }: Context): Promise<Outcome> {
  const last = run.log.walk.steps.at(-1)?.outcome;
  const same = (outcome: Outcome) => actionText(outcome.action) === actionText(assertion);
  const pressed = assertion.verb === "expect-form" && last && same(last) && didNotHold(last);
  const outcome = pressed ? last : await lease.step(assertion, { signal });
  if (didNotHold(outcome)) return outcome;
  const seen = run.driver.secrets.redact(outcome.summary);
  const why = succeeded(outcome.verdict)
    ? `its assertion holds now: ${seen}. Assert the right behaviour, and not the defect.`
    : `its assertion could not be judged: ${outcome.verdict}: ${seen}.`;
  throw new ProofwalkError(`Not noted, since ${why}`, EXIT.notDone);
}

/** A point on a canvas or a picture, or with no element under it, stands for the place around it. */
async function placeOf(driver: Driver, element: Locator) {
  const found = await driver.resolve(element);
  if (!found.found || !found.point || (found.node && !/^(canvas|img)$/.test(found.node.role))) return undefined;
  const [x, y] = [Math.round(found.point.x), Math.round(found.point.y)];
  const box = { x: x - PLACE.width / 2, y: y - PLACE.height / 2, ...PLACE };
  return { label: `the point ${x},${y}`, record: { role: "region", name: "", text: "", selector: "", box } };
}

const notesOf = ({ log }: Run): Sighting[] =>
  [...journalledSightings(readJournal(log.journal.folder).entries).values()].filter(({ source }) => source === "model");

async function confirmTwin(run: Run, only: string, { signal }: Context): Promise<void> {
  const copy = await run.fork({ fresh: true, signal });
  if (!copy) return;
  const how = { journal: run.log.journal, checks: run.options.checks, signal, progress() {} };
  await confirmFindings({ ...how, only, runFor: async () => copy }).finally(() => copy.finish());
}

function proofLines({ twin, proof, walked = 0 }: TakenNote): string[] {
  if (twin) return [`Merged with ${twin.id}, which a check has found: ${oneLine(twin.summary)}`];
  if (!proof)
    return ["It is an opinion. To have it confirmed, rechecked and exported, note it again with --assert STEP."];
  if ("why" in proof) return [`Not confirmed: ${oneLine(proof.why, 300)}.`];
  if (!proof.confirmed) return ["Seen once: from a fresh start, the assertion held."];
  const { steps } = proof;
  const shown = steps.slice(-STEPS_SHOWN).map((step) => oneLine(actionText(step), 120));
  const cut = steps.length < walked;
  return [
    `Confirmed in ${count(steps.length, "step")}${cut ? ` of ${walked}` : ""}: ${steps.length > STEPS_SHOWN ? "… " : ""}${shown.join("; ")}`,
    ...(cut ? ["If a step that it needs is missing, note it again with --uncut."] : []),
  ];
}

export async function runNote(input: z.output<typeof noteInput>, context: Context) {
  const assertion = input.assert === undefined ? undefined : assertionIn(input.assert);
  const { severity, expected, uncut, kind = assertion ? "unmet-requirement" : "visual" } = input;
  await requireKind(kind, "--kind");
  return usingRun(input, context, async (run, lease) => {
    const driver = maskedDriver(lease.driver);
    // A mistyped element is an error before the assertion presses anything.
    const place = input.element ? await placeOf(driver, input.element) : undefined;
    const named = input.element && !place && driver.refOf(await requireNode(driver, input.element));
    const failed = assertion && (await failureOf(assertion, run, lease, context));
    const before = run.log.walk.steps.slice(-2).map(({ outcome }) => outcome);
    const node = place ? undefined : await nodeInView(run, named || (failed && refAtFault(before)));
    const elements = node ? await driver.records([node]) : place ? [place.record] : [];
    const summary = driver.secrets.redact(oneLine(input.summary, 2000));
    const key = `note ${(named && elements[0]?.selector) || ""} ${fold(summary)}`;
    const { viewport } = await driver.observe();
    // The same note, made again, takes the place of the first.
    for (const earlier of notesOf(run).filter((each) => each.key === key))
      run.log.journal.append("withdrawn", { finding: findingId(earlier) });
    const sighting: Sighting = { kind, severity, source: "model", summary, expected, key, elements, viewport };
    // The steps of a mission are a planner's, so their replays pass its guards too.
    const byUser = !context.sessions.find(lease.session ?? "")?.explore;
    const taken = await takeNote(run, sighting, { failed, byUser, uncut, signal: context.signal });
    if (taken.twin) await confirmTwin(run, taken.twin.id, context);
    const on = node ? driver.secrets.redact(nodeLabel(node)) : place?.label;
    const head = `Noted ${taken.id} (${severity}) on ${on ?? "the screen"}: ${quote(summary, 300)}`;
    const text = driver.secrets.redact([head, ...proofLines(taken)].join("\n"));
    return { ...driver.secrets.redactDeep(taken), kind, severity, summary, elements, on, session: lease.session, text };
  });
}

function requireNote(run: Run, id: string): string {
  const ids = [...new Set(notesOf(run).map(findingId))];
  if (ids.includes(id)) return id;
  const known = ids.length > 0 ? `Its notes are ${oneLine(ids.join(", "), 600)}.` : "It has none.";
  throw usageError(`This session has no note ${quote(id, 60)}. ${known}`);
}

export function changeNote(input: z.output<typeof changeInput>, context: Context) {
  const { summary, severity, expected } = input;
  if ((summary ?? severity ?? expected) === undefined)
    throw usageError("note change: give --summary, --severity or --expected.");
  return usingRun(input, context, async (run) => {
    const changes = { summary: summary && oneLine(summary, 2000), severity, expected };
    return { id: run.log.journal.append("amended", { finding: requireNote(run, input.id), changes }).finding };
  });
}

export const dropNote = (input: z.output<typeof dropInput>, context: Context) =>
  usingRun(input, context, async (run) => ({
    id: run.log.journal.append("withdrawn", { finding: requireNote(run, input.id) }).finding,
  }));
