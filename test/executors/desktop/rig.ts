import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { execa } from "execa";
import { afterAll, beforeAll, vi } from "vitest";
import { CLI } from "../../support/cli.js";
import { needs, needsPrograms, programPath } from "../../support/needs.js";

const APPS = ["mousepad", "gnome-calculator", "gtk3-widget-factory", "gtk3-demo", "featherpad"];
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

export const needsRig = () =>
  needs("Linux", process.platform === "linux") &&
  needsPrograms("Xvfb", "openbox", "dbus-daemon", "gdbus", "xdotool", "xprop", "xwininfo", "dbus-send", ...APPS);

/** A session bus that starts no service by itself, so nothing runs but what the rig started. */
const busConfig = (socket: string) => `<busconfig><type>session</type><listen>unix:path=${socket}</listen>
<policy context="default"><allow user="root"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`;

const SETTINGS = `[org/gnome/calculator]
refresh-interval=0
[org/xfce/mousepad/preferences/file]
session-restore='never'
`;

export async function eventually<T>(what: string, look: () => Promise<T>): Promise<NonNullable<T>> {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(100)) {
    const seen = await look().catch(() => undefined);
    if (seen) return seen;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/**
 * A private Linux desktop: X server, window manager, session bus and accessibility bus. Everything on it runs as an
 * unprivileged user with a scratch home. `env` points a process at it.
 */
export async function startRig({ scale = 1 } = {}) {
  const home = mkdtempSync(join(tmpdir(), "pw-x11-"));
  const started: ChildProcess[] = [];
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o755 });
    return join(home, path);
  };
  const inside: Record<string, string> = {
    PATH: "/usr/bin:/bin",
    HOME: home,
    XDG_RUNTIME_DIR: home,
    LANG: "C.UTF-8",
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${home}/bus`,
    GSETTINGS_BACKEND: "keyfile",
    GSK_RENDERER: "cairo",
    GDK_SCALE: String(scale),
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
    QT_SCALE_FACTOR: String(scale),
    QT_FONT_DPI: "96",
    GDK_DPI_SCALE: String(1 / scale),
  };
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  const start = (program: string, args: string[] = [], stdio: "ignore" | "pipe" = "ignore") => {
    const child = spawn(program, args, { ...user, env: inside, cwd: home, stdio: ["ignore", stdio, "ignore"] });
    started.push(child);
    return child;
  };
  const run = async (program: string, ...args: (string | number)[]) =>
    (await promisify(execFile)(program, args.map(String), { ...user, env: inside, timeout: 30_000 })).stdout.trim();
  const firstLine = async (child: ChildProcess) => String((await once(child.stdout as Readable, "data"))[0]).trim();

  write(".config/glib-2.0/settings/keyfile", SETTINGS);
  copyFileSync(join(import.meta.dirname, "sample-app.py"), join(home, "sample-app"));
  chmodSync(join(home, "sample-app"), 0o755);
  if (isRoot) {
    chownSync(home, NOBODY, NOBODY);
    await promisify(execFile)("chown", ["-R", `${NOBODY}:${NOBODY}`, home]);
  }

  const screen = `${1600 * scale}x${1000 * scale}x24`;
  const xvfb = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen], "pipe");
  const config = write("bus.conf", busConfig(`${home}/bus`));
  await firstLine(start("dbus-daemon", ["--config-file", config, "--print-address"], "pipe"));
  inside.DISPLAY = `:${await firstLine(xvfb)}`;
  await run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", `Xft.dpi:\t${96 * scale}\n`);
  start("openbox", ["--sm-disable"]);
  start("/usr/libexec/at-spi-bus-launcher", ["--launch-immediately", "--a11y=1"]);
  await run("gdbus", "wait", "--session", "org.a11y.Bus");
  await eventually("the window manager", async () =>
    /window id/.test(await run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK")),
  );

  // What proofwalk itself launches by name must run unprivileged too.
  const drop = isRoot ? `setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups ` : "";
  const settings = Object.entries(inside).map(([name, value]) => `'${name}=${value}'`);
  const paths = new Map(APPS.map((app) => [app, programPath(app)]));
  const pathOf = (app: string) => paths.get(app) ?? join(home, app);
  for (const app of [...APPS, "sample-app"]) {
    write(`bin/${app}`, `#!/bin/sh\ncd '${home}'\nexec ${drop}env -i ${settings.join(" ")} ${pathOf(app)} "$@"\n`);
  }

  const xdotool = (...args: (string | number)[]) => run("xdotool", ...args);
  return {
    home,
    xdotool,
    env: {
      DISPLAY: inside.DISPLAY,
      DBUS_SESSION_BUS_ADDRESS: inside.DBUS_SESSION_BUS_ADDRESS as string,
      WAYLAND_DISPLAY: "",
      PATH: `${home}/bin:${process.env.PATH}`,
    },
    /** The CLI, run by the user who owns the apps. Undefined where that user may not read the checkout. */
    async cli() {
      const proofwalk = (...args: string[]) =>
        execa(process.execPath, [CLI, ...args], { ...user, cwd: home, env: inside, extendEnv: false, reject: false });
      return (await proofwalk("--version")).failed ? undefined : proofwalk;
    },
    /** Starts an app as its user would, and waits for its window. `output` is what it has printed. */
    async launch(app: string, ...args: string[]) {
      const child = start(pathOf(app), args, "pipe");
      let output = "";
      child.stdout?.on("data", (chunk) => {
        output += chunk;
      });
      const pid = child.pid as number;
      const found = await eventually(`a window of ${app}`, () => xdotool("search", "--onlyvisible", "--pid", pid));
      return {
        pid,
        window: found.split("\n").at(-1) as string,
        output: () => output,
        stop: () => end(child, "SIGKILL"),
      };
    },
    /** The user's focus and pointer, which a test must leave as they are. */
    userState: async () => ({
      focus: await xdotool("getactivewindow"),
      pointer: (await xdotool("getmouselocation")).split(" screen")[0],
    }),
    async stop() {
      for (const child of started.reverse()) await end(child, child.spawnfile.includes(home) ? "SIGKILL" : "SIGTERM");
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function end(child: ChildProcess, signal: NodeJS.Signals) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  const force = setTimeout(() => child.kill("SIGKILL"), 2000);
  await once(child, "exit");
  clearTimeout(force);
}

/** Starts a rig for the tests of a file, and points this process at it. */
export function useRig(options?: Parameters<typeof startRig>[0]) {
  const rig = {} as Rig;
  beforeAll(async () => {
    Object.assign(rig, await startRig(options));
    for (const [name, value] of Object.entries(rig.env)) vi.stubEnv(name, value);
  });
  afterAll(async () => {
    vi.unstubAllEnvs();
    await rig.stop?.();
  });
  return rig;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
