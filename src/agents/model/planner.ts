import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import type { Plan, PlannedNote, Planner, Turn } from "../../core/planner.js";
import { count, oneLine, quote } from "../../core/text.js";
import { endpointName, pictureLimits } from "../../models/catalog.js";
import { addUsage, NO_USAGE } from "../../models/usage.js";
import { retargetIfMoved, withCursor } from "./aim.js";
import { resultsOf, type TranslatedCall, translateCalls } from "./calls.js";
import type { Conversation, ModelReply, ProviderAdapter, ToolCall, ToolResult } from "./conversation.js";
import { Instructions } from "./instructions.js";
import { groundNote } from "./notes.js";
import { assertionOf, checkedEnd, type MissionEnd, nodeShowing, proofIn } from "./proof.js";
import type { InputState } from "./step-builder.js";
import { captureView, type View } from "./view.js";

/** This many unusable replies in a row end the run with an error. */
const MAX_UNUSABLE_REPLIES = 4;
const DRY_RUN_CALLS = 3;
const HAND_OVER = /\bHANDOVER\b/;

const stopped = (reason: string): Plan["end"] => ({ status: "step_limit", reason });

/** Runs a mission with any model: shows it the screen, turns its calls into steps, and tells it each verdict. */
export class ModelPlanner<C extends ToolCall> implements Planner {
  readonly name: string;
  private instructions?: Instructions;
  private conversation?: Conversation<C>;
  private held: InputState = { keys: [] };
  /** The calls whose steps the loop is performing. */
  private entries: TranslatedCall<C>[] = [];
  /** Results that have not been sent to the model yet. */
  private results: ToolResult<C>[] = [];
  private flaw?: string;
  private readonly outcomes: Outcome[] = [];
  private readonly noted = new Set<string>();
  private unusable: string[] = [];
  private firstScreen?: Observation;
  /** The model has finished, and the assertion that checks its claim is being made. */
  private checking?: { end: MissionEnd; proof: string };

  constructor(private readonly adapter: ProviderAdapter<C>) {
    this.name = endpointName(adapter.endpoint);
  }

  async next(turn: Turn): Promise<Plan> {
    const { checking } = this;
    if (checking) return { steps: [], end: checkedEnd(checking.end, turn.outcomes[0], checking.proof) };
    this.firstScreen ??= turn.observation;
    return turn.dryRun ? this.firstRealAction(turn) : this.exchange(turn);
  }

  private async firstRealAction(turn: Turn): Promise<Plan> {
    const raw: unknown[] = [];
    let usage = NO_USAGE;
    while (raw.length < DRY_RUN_CALLS) {
      const plan = await this.exchange({ ...turn, outcomes: [] });
      raw.push(plan.raw);
      usage = addUsage(usage, plan.usage ?? NO_USAGE);
      const steps = plan.steps.filter((step) => step.action.verb !== "pause" || step.question);
      if (steps.length > 0 || plan.end) return { steps, end: plan.end, raw, usage };
      this.entries = this.entries.map((entry) => ({ ...entry, steps: [] }));
    }
    const last = this.unusable.length > 0 ? ` The last error: ${this.unusable.at(-1)}` : "";
    return {
      steps: [],
      end: stopped(`${this.name} asked for no action in ${DRY_RUN_CALLS} calls.${last}`),
      raw,
      usage,
    };
  }

  /** One call to the model, so that the loop can check its budgets and journal the reply before the next. */
  private async exchange(turn: Turn): Promise<Plan> {
    this.instructions ??= new Instructions(turn, this.adapter);
    const { instructions } = this;
    const refused = this.readOutcomes(turn.outcomes, instructions);
    if (refused) {
      return { steps: [], end: stopped(`${this.name} asked a safety question that got no yes: ${refused}`) };
    }
    if (this.unusable.length >= MAX_UNUSABLE_REPLIES) {
      const problem = `${this.name} gave ${MAX_UNUSABLE_REPLIES} unusable replies in a row, the last: ${this.unusable.at(-1)}`;
      throw new ProofwalkError(`${problem} Choose a model that is made for computer use with --model.`);
    }
    const view = await captureView(turn, pictureLimits(this.adapter.endpoint), this.adapter.maxChars);
    const reply = await this.ask(turn, view, instructions);
    const { raw, usage } = reply;
    this.flaw = reply.flaw;
    if (reply.flaw) {
      this.unusable.push(`${reply.flaw}.`);
      return { steps: [], raw, usage };
    }
    this.results = [];
    if (reply.calls.length === 0) return { ...this.finish(reply.text, view, turn), raw, usage };
    return { ...(await this.plan(reply, view, turn, instructions)), raw, usage };
  }

  /** Reads the verdicts of the last plan. It gives the safety question that was refused, if one was. */
  private readOutcomes(outcomes: readonly Outcome[], instructions: Instructions): string | undefined {
    this.outcomes.push(...outcomes);
    if (this.entries.length === 0) return undefined;
    const { results, refused, unanswerable } = resultsOf(this.entries, outcomes);
    instructions.remember(this.entries, outcomes);
    this.entries = [];
    this.results = results;
    if (results.some((result) => result.failed)) this.held = { pointer: this.held.pointer, keys: [] };
    if (unanswerable) this.conversation = undefined;
    return refused;
  }

  private async ask(turn: Turn, view: View, instructions: Instructions): Promise<ModelReply<C>> {
    const { info, capabilities } = turn.viewer.executor;
    if (this.conversation?.full) this.conversation = undefined;
    const begun = this.conversation;
    const conversation = begun ?? this.adapter.begin(instructions.system, capabilities.surface);
    const text = [
      ...(begun ? [] : instructions.opening(this.results)),
      ...(this.flaw ? [`Error: ${this.flaw}, and nothing was performed. Answer again.`] : []),
      view.text,
      `${count(turn.stepsLeft, "step")} left.`,
    ].join("\n\n");
    const location = view.observation.url ?? info.target;
    const message = {
      ...turn.viewer.secrets.redactDeep({ results: begun ? this.results : [], text, location }),
      picture: view.picture,
    };
    instructions.mission.noteMasksIn(message);
    const reply = await conversation.send(message, turn.signal);
    if (!reply.flaw) this.conversation = conversation;
    return reply;
  }

  private async plan(reply: ModelReply<C>, view: View, turn: Turn, { mission }: Instructions): Promise<Plan> {
    const { surface } = turn.viewer.executor.capabilities;
    const context = { view, mission, surface, units: this.adapter.units, held: this.held };
    this.entries = translateCalls(reply.calls, context, reply.text);
    const notes = await this.newNotes(view, turn);
    const steps = this.entries.flatMap((entry) => entry.steps).map((step) => withCursor(step, turn));
    if (steps[0]) steps[0] = await retargetIfMoved(steps[0], view, turn.viewer);

    const error = this.entries.find((entry) => entry.error)?.error;
    if (steps.length > 0) this.unusable = [];
    else if (error) this.unusable.push(error);

    const blocked = reply.calls.find((call) => call.blocked !== undefined);
    if (!blocked) return { steps, notes };
    const why = quote(blocked.blocked ?? "", 200);
    return { steps, notes, end: stopped(`${this.name} blocked its own action ${quote(blocked.name, 40)}: ${why}`) };
  }

  private async newNotes(view: View, turn: Turn): Promise<PlannedNote[]> {
    const fresh: PlannedNote[] = [];
    for (const { notes, remarks } of this.entries) {
      for (const note of notes) {
        const sighting = await groundNote(note, view, turn);
        remarks.push(typeof sighting === "string" ? sighting : `Noted: ${quote(note.summary)}`);
        if (typeof sighting === "string" || this.noted.has(`${sighting.kind} ${sighting.key}`)) continue;
        this.noted.add(`${sighting.kind} ${sighting.key}`);
        fresh.push(sighting);
      }
    }
    return fresh;
  }

  private finish(words: string, { observation }: View, { dryRun, viewer }: Turn): Plan {
    const failed = this.outcomes.filter(({ verdict }) => !succeeded(verdict)).length;
    const doubt = failed > 0 ? `, though ${failed} of ${count(this.outcomes.length, "step")} failed` : "";
    const reason = `The model ended the mission${this.outcomes.length === 0 ? " without taking a step" : doubt}.`;
    const end = { status: "completed", reason, claim: oneLine(words, 2000) || undefined } as const;
    if (HAND_OVER.test(words)) return { steps: [], end, handOver: true };
    const proof = proofIn(words);
    // A text that showed before the model began proves nothing of what it did.
    const isOld = proof && this.outcomes.length > 0 && this.firstScreen && nodeShowing(proof, this.firstScreen);
    if (!proof || isOld || dryRun) return { steps: [], end: checkedEnd(end, undefined) };
    this.checking = { end, proof };
    const masked = viewer.secrets.redactDeep(observation);
    return { steps: [{ action: assertionOf(proof, observation, masked), intent: "check the model's claim" }] };
  }
}
