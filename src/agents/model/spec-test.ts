// A model tests a specification: it writes cases from the map of the walk, and they are run under a planner's guards.
import { type Action, isAssertion } from "../../core/action.js";
import type { CaseResult, Requirement } from "../../core/cases.js";
import { messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import { boxOf } from "../../core/geometry.js";
import type { Capture } from "../../core/observation.js";
import type { Usage } from "../../core/planner.js";
import { variablesIn } from "../../core/template.js";
import { count, fold, oneLine } from "../../core/text.js";
import { type CaseTry, concludeCase } from "../../findings/cases/case-runner.js";
import { hintFor, withoutRefs } from "../../findings/cases/explain.js";
import { performCase } from "../../findings/cases/perform.js";
import { requirementsNamed } from "../../findings/cases/results.js";
import { readJournal } from "../../journal/read.js";
import { readScreen } from "../../journal/stored-screen.js";
import { greyPicture } from "../../models/picture.js";
import type { VisionModel } from "../../models/vision.js";
import { readWalks } from "../../run/graph/walks.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { appMap, mappedScreens } from "../plan/app-map.js";
import { CASES_A_REQUIREMENT, CaseWriter, type DraftCase } from "./case-writer.js";

/** The cases of so many requirements fit in one answer of a local model. */
const REQUIREMENTS_A_CALL = 4;
const MAP_CHARS = { local: 2500, other: 8000 };
/** How often a case that does not pass is shown to the model. */
const MAX_LOOKS = 3;
/** The rest reach files, storage or the device, where no guard can judge them. */
const ALLOWED =
  /^(press|set|type|key|hover|drag|swipe|scroll|reveal|dialog|open|back|forward|reload|wait|gone|keep|expect.*)$/;

export interface SpecTestOptions {
  model: VisionModel;
  requirements: readonly Requirement[];
  parseSteps(steps: readonly string[]): Action[];
  /** Aborted when no more cases may begin. */
  until: AbortSignal;
  signal: AbortSignal;
  spend(usage: Usage): void;
  progress(line: string, options?: { passing?: boolean }): void;
}

async function mapOf(folder: string, room: number): Promise<string> {
  const { entries } = readJournal(folder);
  const ids = entries.flatMap((entry) => (entry.type === "screen" ? entry.id : []));
  const read = await Promise.all(ids.map(async (id) => [id, (await readScreen(folder, id)).observation] as const));
  return appMap(mappedScreens(readWalks(entries).walks, new Map(read)), room);
}

class SpecTest {
  private readonly names = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly writer: CaseWriter,
    private readonly options: SpecTestOptions,
  ) {}

  async test(requirements: readonly Requirement[]): Promise<void> {
    const { run, names, options } = this;
    await run.freshStart();
    const drafts = await this.writer.write(requirements, await this.picture());
    for (const draft of drafts.slice(0, CASES_A_REQUIREMENT * requirements.length)) {
      const name = oneLine(draft.name, 300);
      const own = requirementsNamed(draft.requirement, requirements);
      if (own.length === 0 || names.has(fold(name))) continue;
      const index = names.add(fold(name)).size - 1;
      const requirement = own.map(({ id }) => id).join(", ");
      options.progress(`Case ${index + 1}, for ${requirement}`, { passing: true });
      const done = await this.settle({ ...draft, name, requirement }, own);
      run.log.journal.append("case", { index, ...done });
    }
  }

  /** A case fails only if its assertion fails twice, and the model has seen the screen and blames the app. */
  private async settle(written: DraftCase, own: Requirement[]): Promise<{ outcome: CaseResult; steps: Action[] }> {
    const { run } = this;
    const { name, requirement } = written;
    let [draft, seen] = [written, ""];
    for (let look = 0; look < MAX_LOOKS && !this.options.until.aborted; look++) {
      const steps = this.stepsOf(draft);
      const first = typeof steps === "string" ? undefined : await this.attempt(steps);
      const conclude = async (steps: Action[], first: CaseTry) => {
        const start = { run, earlier: [], lead: [] };
        const how = { start, first, again: () => this.attempt(steps), resets: Boolean(run.options.policy.resets) };
        return { outcome: await concludeCase({ ...draft, steps }, how), steps };
      };
      if (typeof steps === "string" || !first) seen = String(steps);
      else if (!first.stop) return conclude(steps, first);
      else seen = await this.explain(steps, first);
      const last = first?.outcomes.at(-1);
      // A step that was refused on the user's behalf is not to be worked around.
      if (last?.discard || (last?.verdict === "rejected" && last.guard && last.guard !== "disabled")) break;
      const answer = await this.writer.mend(draft, own, seen, await this.picture());
      if (answer.fault === "app" && first?.stop?.failed && typeof steps !== "string") return conclude(steps, first);
      if (answer.fault !== "case") break;
      draft = { ...draft, steps: answer.steps };
    }
    const why = oneLine(seen || messageOf(this.options.until.reason), 400);
    return { outcome: { name, requirement, result: "blocked", held: 0, seen: why }, steps: [] };
  }

  /** The steps of a case, or why they cannot be made. */
  private stepsOf(draft: DraftCase): Action[] | string {
    try {
      const steps = this.options.parseSteps(draft.steps);
      const other = steps.find(({ verb }) => !ALLOWED.test(verb));
      if (other) throw usageError(`a case of a model's cannot have a ${other.verb} step`);
      if (variablesIn(steps).length > 0) throw usageError("a case of a model's cannot use variables");
      if (!steps.some(isAssertion)) throw usageError("the case asserts nothing");
      return steps;
    } catch (error) {
      if (error instanceof ProofwalkError) return error.message;
      throw error;
    }
  }

  private async attempt(steps: readonly Action[]): Promise<CaseTry> {
    await this.run.freshStart();
    const performed = await performCase(this.run, steps, { actorOf: () => "scenario" });
    const events = performed.outcomes.flatMap((outcome) => outcome.events);
    const wrote = events.some((event) => event.type === "request" && !/^(GET|HEAD|OPTIONS)$/.test(event.method));
    return { ...performed, wrote };
  }

  private async explain(steps: readonly Action[], { stop, outcomes }: CaseTry): Promise<string> {
    const { driver } = this.run;
    const action = stop && steps[stop.index];
    if (!action) return "";
    const { secrets } = driver;
    const hint = hintFor(stop, secrets.redactDeep(outcomes), secrets.redactDeep(await driver.latest()));
    return secrets.redact(`it stopped at ${actionText(action)}: ${withoutRefs(stop.seen)}. ${hint}`.trim());
  }

  /** A page cannot be drawn while one of its own dialogs holds it up. */
  private async picture(): Promise<Capture> {
    const { driver } = this.run;
    const { dialog, viewport } = await driver.latest();
    if (!dialog || dialog.type === "system") return driver.capture();
    const { base64, box } = await greyPicture(boxOf(viewport), this.options.model.limits);
    return { png: Buffer.from(base64, "base64"), box, scale: 1 };
  }
}

export async function testSpecification(run: Run, options: SpecTestOptions): Promise<void> {
  const { model, requirements, until, signal } = options;
  const { journal } = run.log;
  if (!run.start.canRestart) return journal.note("No case was written, since the app cannot be started afresh.");
  const spend = (usage: Usage): void => {
    journal.append("plan", { walk: run.log.number, usage });
    options.spend(usage);
  };
  const map = await mapOf(journal.folder, model.endpoint.provider === "local" ? MAP_CHARS.local : MAP_CHARS.other);
  const test = new SpecTest(
    run,
    new CaseWriter(model, { map, mark: run.graph.frontier.mark }, { signal, spend }),
    options,
  );
  for (let from = 0; from < requirements.length; from += REQUIREMENTS_A_CALL) {
    const left = count(requirements.length - from, "requirement");
    if (until.aborted) return journal.note(`No case was written for the last ${left}. ${messageOf(until.reason)}`);
    await test.test(requirements.slice(from, from + REQUIREMENTS_A_CALL));
  }
}
