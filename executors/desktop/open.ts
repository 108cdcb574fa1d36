import { EXIT, ProofwalkError, usageError } from "../../src/core/errors.js";
import type { Executor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { poll } from "../shared/poll.js";
import type { AppProcess } from "./app-process.js";
import { type AttachedApp, DesktopExecutor } from "./executor.js";
import { type Desktop, findApp, launchApp } from "./find-app.js";
import { FocusRestorer } from "./focus-restorer.js";
import { AppReader } from "./view/app-reader.js";
import { pickWindow } from "./view/windows.js";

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
): Promise<AttachedApp> {
  const reader = new AppReader(desktop, app, await desktop.system.unitsPerPoint(desktop.bridge));
  let woken = false;
  const readable = async () => {
    const snapshot = await reader.refresh();
    if (snapshot.appWindow && !woken) {
      woken = true;
      if (!snapshot.entries.some(({ node }) => node.actionable))
        await desktop.system.wake?.(desktop.bridge, snapshot.appWindow.window);
    }
    return !snapshot.observation.degenerate && snapshot;
  };
  const timeoutMs = app.ours ? TREE_MS.launched : TREE_MS.found;
  const snapshot = (await poll(readable, { timeoutMs, everyMs: 100, signal })) ?? (await reader.refresh());
  if (!snapshot.appWindow && snapshot.observation.presence === "running") {
    throw new ProofwalkError(`The process ${app.pid} has no window. Open one, or see proofwalk list.`);
  }
  if (which !== undefined && snapshot.appWindow) {
    const appWindow = pickWindow(snapshot.appWindows, which);
    if (typeof appWindow === "string")
      throw new ProofwalkError(`In that app ${appWindow}. Put a number after the #.`, EXIT.notFound);
    reader.tracker.switchTo(appWindow);
  }
  return { app, reader };
}

/** Takes over `desktop.bridge`, which is closed with the executor or on failure. */
export async function openApp(desktop: Desktop, target: TargetOf<"desktop">, options: OpenOptions): Promise<Executor> {
  const { bridge, system } = desktop;
  const focus = new FocusRestorer(desktop);
  const launch = async (): Promise<AttachedApp> => {
    await focus.note(await system.windows(bridge));
    const app = await launchApp(desktop, target.app, options);
    try {
      await focus.restore(await system.windows(bridge), app.pid);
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
    return new DesktopExecutor(info, desktop, focus, attached, attached.app.ours ? launch : undefined);
  } catch (error) {
    await bridge.close();
    throw error;
  }
}
