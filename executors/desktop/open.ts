import { EXIT, ProofwalkError, usageError } from "../../src/core/errors.js";
import type { Executor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { poll } from "../shared/poll.js";
import type { AppProcess } from "./app-process.js";
import { type Attached, DesktopExecutor } from "./executor.js";
import { type Desktop, findApp, launchApp } from "./find-app.js";
import { FocusKeeper } from "./focus-keeper.js";
import { pickPane } from "./view/panes.js";
import { Viewer } from "./view/viewer.js";

/** How long an app that has just shown its window may take to offer a tree for it. */
const TREE_MS = { launched: 15_000, found: 1500 };

async function preflight({ system, bridge }: Desktop): Promise<void> {
  const absent = system.absent?.();
  if (absent)
    throw new ProofwalkError(`There is no desktop here: ${absent}. Run it in a desktop session, or under Xvfb.`);
  const problem = (await system.doctor(bridge)).find(({ status }) => status === "problem");
  if (problem) throw new ProofwalkError(`${problem.name}: ${problem.detail}. ${problem.remedy}`);
}

async function attach(
  desktop: Desktop,
  app: AppProcess,
  which: string | undefined,
  { signal }: OpenOptions,
): Promise<Attached> {
  const viewer = new Viewer(desktop, app, await desktop.system.deskScale(desktop.bridge));
  let woken = false;
  const readable = async () => {
    const sight = await viewer.look();
    if (sight.pane && !woken) {
      woken = true;
      if (!sight.entries.some(({ node }) => node.actionable))
        await desktop.system.wake?.(desktop.bridge, sight.pane.window);
    }
    return !sight.observation.degenerate && sight;
  };
  const timeoutMs = app.ours ? TREE_MS.launched : TREE_MS.found;
  const sight = (await poll(readable, { timeoutMs, everyMs: 100, signal })) ?? (await viewer.look());
  if (!sight.pane && sight.observation.presence === "running") {
    throw new ProofwalkError(`The process ${app.pid} has no window. Open one, or see proofwalk list.`);
  }
  if (which !== undefined && sight.pane) {
    const pane = pickPane(sight.panes, which);
    if (typeof pane === "string")
      throw new ProofwalkError(`In that app ${pane}. Put a number after the #.`, EXIT.notFound);
    viewer.follower.switchTo(pane);
  }
  return { app, viewer };
}

/** Takes over `desktop.bridge`, which is closed with the executor or on failure. */
export async function openApp(desktop: Desktop, target: TargetOf<"desktop">, options: OpenOptions): Promise<Executor> {
  const { bridge, system } = desktop;
  const keeper = new FocusKeeper(desktop);
  const launch = async (): Promise<Attached> => {
    await keeper.note(await system.windows(bridge));
    const app = await launchApp(desktop, target.app, options);
    try {
      await keeper.restore(await system.windows(bridge), app.pid);
      return await attach(desktop, app, target.window, options);
    } catch (error) {
      await app.stop();
      throw error;
    }
  };
  try {
    if (!target.app.trim()) throw usageError("The target names no app. Write app:<name or pid>; see proofwalk list.");
    await preflight(desktop);
    const found = await findApp(desktop, target.app, target.window);
    const attached = found ? await attach(desktop, found, target.window, options) : await launch();
    const info = {
      target: `app:${target.app}${target.window === undefined ? "" : `#${target.window}`}`,
      environment: { system: system.name, app: attached.app.ours ? "launched by proofwalk" : "already running" },
    };
    return new DesktopExecutor(info, desktop, keeper, attached, attached.app.ours ? launch : undefined);
  } catch (error) {
    await bridge.close();
    throw error;
  }
}
