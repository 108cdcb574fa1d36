import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { z } from "zod";
import { type CallerPlan, letsTurnGoOn } from "../../agents/caller/planner.js";
import { EXIT, ProofwalkError, usageError } from "../../core/errors.js";
import { VERDICT_EXIT } from "../../core/outcome.js";
import { oneLine } from "../../core/text.js";
import { JOURNAL_FILE } from "../../journal/folder.js";
import { prompt } from "../../models/prompt.js";
import type { Context } from "../context.js";
import { exploreInput } from "../run/explore-input.js";
import { type RunResult, runExit } from "../run/result.js";
import { newRunFolder } from "../session/pool.js";
import type { SessionRecord } from "../session/records.js";
import { parseSteps } from "../steps/parse.js";
import { prepareSteps } from "../steps/prepare.js";
import { requireTarget } from "../target/flags.js";
import { portableTarget } from "../target/parse.js";
import type { missionInput, turnInput } from "./mission-input.js";
import { MissionSession } from "./mission-session.js";
import { turnView, verdictsText } from "./turn-view.js";

export interface TurnResult {
  /** The mission as a target, such as `@mission`. */
  session: string;
  folder: string;
  /** The numbered picture of the turn that is open. */
  pictures: string[];
  /** Set once the mission is over. */
  result?: Omit<RunResult, "text">;
  exit: number;
  text: string;
}

/** These reach past the app's screen, where no guard can judge them. */
const UNGUARDED = /^(native|app)$/;

export async function startMission(input: z.output<typeof missionInput>, context: Context): Promise<TurnResult> {
  const { sessions, cwd } = context;
  const written = requireTarget(input, context);
  if (written.startsWith("@"))
    throw usageError("A mission opens the app itself, so it takes no session. To sign in, use --setup or --profile.");
  let name = "mission";
  for (let number = 2; sessions.find(name); number++) name = `mission-${number}`;
  const folder = resolve(cwd, input.out ?? join("runs", basename(newRunFolder("run"))));
  if (existsSync(join(folder, JOURNAL_FILE)))
    throw new ProofwalkError(`${folder} already holds a run, which is never overwritten. Choose another with --out.`);
  const target = portableTarget(written, cwd);
  const explore = { ...input, target, udid: undefined, bundle: undefined, out: folder, model: "scout", critic: "off" };
  const record: SessionRecord = { schema_version: 1, name, target, flags: {}, cwd, folder, checks: "asked", explore };
  return (await sessions.start(record, 0)).data as TurnResult;
}

async function planOf(
  { steps, intent, done }: z.output<typeof turnInput>,
  cwd: string,
): Promise<CallerPlan | undefined> {
  const actions = await prepareSteps(parseSteps(steps), [cwd]);
  const unguarded = actions.find(({ verb }) => UNGUARDED.test(verb));
  if (unguarded) throw usageError(`A mission cannot make a ${unguarded.verb} step, since no guard can judge it.`);
  return actions.length > 0 || done !== undefined ? { actions, intent, done } : undefined;
}

function missionOf(target: string, context: Context): { mission: MissionSession; isNew: boolean } {
  const record = target.startsWith("@") ? context.sessions.find(target.slice(1)) : undefined;
  if (!record?.explore)
    throw usageError(`${oneLine(target)} is not a mission. Start one with \`proofwalk mission TARGET "what to do"\`.`);
  let isNew = false;
  const mission = context.sessions.hold(record.name, () => {
    isNew = true;
    if (!existsSync(join(record.folder, JOURNAL_FILE)))
      return new MissionSession(record, exploreInput.parse(record.explore), context);
    context.sessions.release(record);
    throw new ProofwalkError(
      `${target} was left idle, or its process ended. See \`proofwalk report ${record.folder}\`.`,
    );
  });
  if (!(mission instanceof MissionSession)) throw new Error(`${target} is held as a plain session.`);
  return { mission, isNew };
}

export async function takeTurn(input: z.output<typeof turnInput>, context: Context): Promise<TurnResult> {
  const session = requireTarget(input, context);
  const asked = await planOf(input, context.cwd);
  const { mission, isNew } = missionOf(session, context);
  const { record } = mission;
  const { folder } = record;
  // Steps that were chosen without the latest screen could hit the wrong control.
  const plan = mission.unseen ? undefined : asked;
  const state = await mission.advance(plan, context);
  if ("result" in state) {
    context.sessions.release(record);
    const { text, ...result } = state.result;
    const next =
      result.critic === "off" && result.screens > 0 ? `\nNext, judge its pictures: proofwalk review ${folder}` : "";
    const exit = runExit(state.result, exploreInput.parse(record.explore));
    return { session, folder, pictures: [], result, exit, text: `The mission is over.\n${text}${next}` };
  }
  const { run, turn } = state.open;
  const { picture, text } = await turnView(state.open, context.cwd);
  const made = mission.unseen ? mission.lastSteps : 0;
  const last = turn.outcomes.slice(0, made).at(-1);
  mission.unseen = context.signal.aborted;
  const parts = [
    isNew && `${session} has begun.\n${prompt("caller", { session, mark: run.graph.frontier.mark })}`,
    asked && !plan && "These steps were not made, since you had not seen what came of the last ones:",
    verdictsText(run.driver.secrets.redactDeep(turn.outcomes), made),
    plan?.done !== undefined &&
      (!last || letsTurnGoOn(last, turn.observation)
        ? "The next walk has begun."
        : "The mission is not over, since a step failed."),
    run.driver.secrets.redact(text),
  ];
  const exit = asked && !plan ? EXIT.notDone : VERDICT_EXIT[last?.verdict ?? "satisfied"];
  return { session, folder, pictures: [picture], exit, text: parts.filter(Boolean).join("\n\n") };
}
