// Finds the process of the app that the user named, and launches the app if it is not running.
import { basename } from "node:path";
import { EXIT, ProofwalkError } from "../../src/core/errors.js";
import type { OpenOptions } from "../../src/core/target.js";
import { fold, quote } from "../../src/core/text.js";
import { quoteAll } from "../shared/delivery.js";
import { poll } from "../shared/poll.js";
import { AppProcess } from "./app-process.js";
import type { Bridge } from "./bridge.js";
import { type DesktopWindow, knownApps } from "./cua.js";
import type { DesktopSystem } from "./systems/system.js";

const LAUNCH_MS = 60_000;
/** How long a window may take to show after the command that was run has handed over to another process. */
const HANDOVER_MS = 8000;

export interface Desktop {
  bridge: Bridge;
  system: DesktopSystem;
}

export interface RunningApp {
  pid: number;
  name: string;
  windows: DesktopWindow[];
}

/** The apps that have a window. Helper windows, which are off screen and have no title, do not count. */
export async function runningApps({ bridge, system }: Desktop): Promise<RunningApp[]> {
  const apps = new Map<number, RunningApp>();
  for (const window of (await system.windows(bridge)).sort((a, b) => a.id - b.id)) {
    if (!window.pid || window.isShell || !(window.onScreen || window.title)) continue;
    const app = apps.get(window.pid) ?? { pid: window.pid, name: window.app, windows: [] };
    app.windows.push(window);
    apps.set(window.pid, app);
  }
  for (const app of system.hidesWindows ? await bridge.call("apps", {}) : []) {
    if (!apps.has(app.pid)) apps.set(app.pid, { ...app, windows: [] });
  }
  return [...apps.values()];
}

const isCalled = (wanted: string, ...names: (string | null | undefined)[]): boolean =>
  names.some((name) => name && fold(name) === fold(wanted).replace(/\.app$/, ""));

const hasName = (system: DesktopSystem, app: RunningApp, name: string): boolean =>
  isCalled(basename(name), app.name, ...(system.namesOf?.(app.pid) ?? []));

/** The one match. The title of a window may settle which of several is meant. */
function only(matches: RunningApp[], name: string, title?: string): RunningApp | undefined {
  const titled = (test: (own: string, wanted: string) => boolean) =>
    matches.filter((app) => title && app.windows.some((window) => test(fold(window.title), fold(title))));
  const narrowed = [titled((own, wanted) => own === wanted), titled((own, wanted) => own.includes(wanted)), matches];
  const left = narrowed.find((each) => each.length > 0) ?? [];
  if (left.length < 2) return left[0];
  const choices = left.map((app) => `app:${app.pid} (${quote(app.windows[0]?.title ?? app.name, 60)})`);
  throw new ProofwalkError(
    `${left.length} apps are called ${quote(name)}. Choose one: ${choices.join(", ")}.`,
    EXIT.notFound,
  );
}

export async function launchApp(desktop: Desktop, name: string, options: OpenOptions): Promise<AppProcess> {
  const { bridge, system } = desktop;
  const [before, known] = [await runningApps(desktop), await knownApps(bridge)];
  const installed = known.filter((app) => isCalled(name, app.name, app.bundle_id));
  const ids = [...new Set(installed.flatMap((app) => app.bundle_id ?? []))];
  if (ids.length > 1 && !ids.some((id) => isCalled(name, id))) {
    const choices = ids.map((id) => `app:${id}`).join(", ");
    throw new ProofwalkError(
      `${ids.length} installed apps are called ${quote(name)}. Choose one: ${choices}.`,
      EXIT.notFound,
    );
  }
  const entry = installed.find((app) => isCalled(name, app.bundle_id)) ?? installed[0];
  const launch = await system.launch(bridge, name, entry);
  const started = launch && AppProcess.start(system, launch);
  if (!launch || !started) {
    const names = [...new Set(before.map((app) => app.name))];
    const open = names.length > 0 ? `Open now: ${quoteAll(names, 12)}` : "No app has a window open";
    throw new ProofwalkError(`No app called ${quote(name)} is running or installed. ${open}; see proofwalk list.`);
  }
  // The system hands back an app that was running without a window, and that one is not ours to end.
  if (known.some((app) => app.pid === started.pid) && "pid" in launch) return new AppProcess(system, started.pid);

  options.progress?.(`Launching ${name}`);
  const isNew = (app: RunningApp) => !before.some(({ pid }) => pid === app.pid);
  const names = [name, entry?.name ?? name, "program" in launch ? launch.program : name];
  let goneAt: number | undefined;
  const findWindow = async () => {
    const apps = await runningApps(desktop);
    const shown =
      apps.find((app) => app.pid === started.pid) ??
      apps.find((app) => isNew(app) && names.some((each) => hasName(system, app, each)));
    if (shown || (await started.state()) !== "gone") return shown;
    const { crashed, detail } = await started.exitStatus();
    goneAt ??= Date.now();
    if (!crashed && Date.now() - goneAt < HANDOVER_MS) return undefined;
    throw new ProofwalkError(
      `${quote(name)} ended before it showed a window: ${detail}. Try it by hand.`,
      EXIT.appGone,
    );
  };
  try {
    const shown = await poll(findWindow, { timeoutMs: LAUNCH_MS, everyMs: 100, signal: options.signal });
    if (shown) return shown.pid === started.pid ? started : new AppProcess(system, shown.pid, true);
    throw new ProofwalkError(
      `${quote(name)} showed no window in ${LAUNCH_MS / 1000} s. Start it yourself, then try again.`,
    );
  } catch (error) {
    await started.stop();
    throw error;
  }
}

/** A running app by pid, name, bundle id or, failing those, the whole title of a window. */
export async function findApp(desktop: Desktop, name: string, title?: string): Promise<AppProcess | undefined> {
  const { bridge, system } = desktop;
  if (/^\d+$/.test(name)) {
    const pid = Number(name);
    if (pid > 0 && pid < 2 ** 31 && (await system.processState(pid)) !== "gone") return new AppProcess(system, pid);
    throw new ProofwalkError(`No process has the pid ${name}. See proofwalk list.`);
  }
  const running = await runningApps(desktop);
  let matches = running.filter((app) => hasName(system, app, name));
  if (matches.length === 0) {
    const known = (await knownApps(bridge)).filter((app) => isCalled(name, app.name, app.bundle_id));
    matches = running.filter((app) =>
      known.some((each) => each.pid === app.pid || hasName(system, app, each.launch_path?.split(" ")[0] ?? "")),
    );
  }
  if (matches.length === 0) matches = running.filter((app) => isCalled(name, ...app.windows.map((each) => each.title)));
  const found = only(matches, name, title);
  return found && new AppProcess(system, found.pid);
}
