// The shell of a stand-in Android device, and the commands in it.
import { uiDump, windowDump } from "./android-dumps.js";
import type { Emulator } from "./emulator.js";
import { render } from "./render.js";
import { fail, type Reply } from "./tools.js";

/** Commands as lists of words. What a real shell would expand or redirect is an error here. */
function parseShell(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(/(?:'[^']*'|\\.|[^\s;'\\])+|[;\n']/g)) {
    if (token === ";" || token === "\n") commands.push([]);
    else if (token === "'" || /[$`"&|<>()*?#~]/.test(token.replace(/'[^']*'|\\./g, "")))
      throw new Error(`/system/bin/sh: syntax error: ${token}`);
    else commands.at(-1).push(token.replace(/'([^']*)'|\\(.)/g, "$1$2"));
  }
  return commands.filter((words) => words.length > 0);
}

const said = (out: string): Reply => ({ out: `${out}\n` });

function keyEvent({ phone }: Emulator, code: string) {
  if (phone.dropsInput) return;
  if (code === "3") phone.leaveFor("home");
  else if (code === "123") phone.moveCaret(1000);
  else if (code !== "4") phone.type({ 66: "\n", 67: "\b", 112: "\x7f" }[code] ?? "");
  else if (phone.focus) phone.focus = undefined;
  else if (!phone.pop()) phone.leaveFor("home");
}

function input(emulator: Emulator, [verb, ...args]: string[]): Reply {
  const { phone } = emulator;
  if (emulator.forbidsInput)
    return said("java.lang.SecurityException: Injecting input events requires the INJECT_EVENTS permission");
  if (verb === "text") {
    if (/[^ -~]/.test(args[0]))
      return fail("Exception occurred while executing 'text':\njava.lang.NullPointerException", 255);
    // Words after the first are ignored.
    phone.type(args[0].replaceAll("%s", " "));
    return {};
  }
  if (!args.every((arg) => /^\d+$/.test(arg))) return said(`Error: Invalid arguments for command: ${verb}`);
  const point = (at: number) => ({
    x: Number(args[at]) / phone.hardware.scale,
    y: Number(args[at + 1]) / phone.hardware.scale,
  });
  if (verb === "tap") phone.tap(point(0));
  else if (verb === "swipe" || verb === "draganddrop") phone.stroke(point(0), point(2), Number(args[4]));
  else if (verb === "keyevent") for (const code of args) keyEvent(emulator, code);
  else if (verb === "keycombination") emulator.told.push(args.join("+"));
  else return said(`Unknown command: ${verb}`);
  return {};
}

function activityManager({ phone, app, settings }: Emulator, [verb, ...args]: string[]): Reply {
  const last = args.at(-1);
  if (verb === "force-stop" && last === app) phone.terminate();
  if (verb === "broadcast" && settings.default_input_method.includes("AdbIME"))
    phone.type(Buffer.from(last, "base64").toString());
  if (verb !== "start") return {};
  if (/^https?:/.test(last)) phone.leaveFor("browser");
  else if (last.endsWith("ResolverActivity") || last.includes("leakcanary")) phone.leaveFor("browser");
  else if (last === `${app}/.Main` || last.startsWith("notes://")) phone.launch();
  else return said("Error: Activity not started, unable to resolve Intent");
  if (last.startsWith("notes://")) phone.push(last.slice("notes://".length).replace(/\?.*/, ""), { link: last });
  return said("Status: ok");
}

function packageManager({ phone, app, launchers }: Emulator, verb: string, id: string): Reply {
  const found = phone.installed && id === app ? launchers.map((activity) => `${app}/${activity}`) : [];
  const brief = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false";
  if (found.length === 0) return said(verb === "query-activities" ? "No activities found" : "No activity found");
  if (verb === "resolve-activity")
    return said(`${brief}\n${found[1] ? "android/com.android.internal.app.ResolverActivity" : found[0]}`);
  const entries = found.map((component, index) => `  Activity #${index}:\n    ${brief}\n    ${component}`);
  return said([`${found.length} activities found:`, ...entries].join("\n"));
}

/** With auto-rotate off, the display follows `user_rotation` unless the screen is for portrait only. */
function applyRotation({ phone, settings }: Emulator) {
  if (settings.accelerometer_rotation === "0") phone.rotate([0, 270, 180, 90][settings.user_rotation]);
  else phone.rotate(0);
}

function service(emulator: Emulator, [name, verb, ...args]: string[]): Reply {
  const { phone, app } = emulator;
  if (name === "package") return packageManager(emulator, verb, args.at(-1));
  if (name === "locale") {
    emulator.locale = args[2] ?? emulator.locale;
    return said(`Locales for ${app} for user 0 are [${emulator.locale}]`);
  }
  if (args[0]) [emulator.night, phone.dark] = [args[0], args[0] === "yes"];
  return said(`Night mode: ${emulator.night}`);
}

function commands(emulator: Emulator): Record<string, (args: string[]) => Reply | Promise<Reply>> {
  const { phone, app, settings, grants, files } = emulator;
  return {
    input: (args) => input(emulator, args),
    am: (args) => activityManager(emulator, args),
    cmd: (args) => service(emulator, args),
    sh: ([, script]) => runShell(emulator, script),
    getprop: ([name]) =>
      said(
        { "ro.build.version.sdk": `${emulator.api}`, "ro.build.version.release": "14", "sys.boot_completed": "1" }[
          name
        ] ?? "",
      ),
    wm: () => said(`Physical density: 420\nOverride density: ${phone.hardware.scale * 160}`),
    pidof: ([name]) => (name === app && phone.pid ? said(`${phone.pid}`) : { exit: 1 }),
    screencap: async () => ({
      out: Buffer.concat([Buffer.from("[Warning] Multiple displays were found\n"), await render(phone)]),
    }),
    cat: ([file]) => said(files.get(file) ?? `cat: ${file}: No such file or directory`),
    rm: ([, file]) => ({ exit: files.delete(file) ? 0 : 1 }),
    dumpsys: ([part]) =>
      said(
        part === "window"
          ? windowDump(emulator)
          : part === "location"
            ? `    gps provider:\n      last location=Location[gps ${emulator.location} hAcc=5.0 et=+1m]`
            : `  runtime permissions:\n${Object.entries(grants)
                .map(
                  ([name, granted]) =>
                    `    ${name}: granted=${granted}, flags=[ ${emulator.fixed.has(name) ? "USER_SET|USER_FIXED" : ""}]\n`,
                )
                .join("")}`,
      ),
    uiautomator([, file]) {
      // UiAutomationConnection freezes the display as it was at the start, unless auto-rotate is on.
      if (settings.accelerometer_rotation === "0")
        settings.user_rotation = String([0, 270, 180, 90].indexOf(phone.turn));
      if (phone.takeBadTree())
        return said(
          phone.badTrees % 2
            ? "ERROR: could not get idle state."
            : "ERROR: null root node returned by UiTestAutomationBridge.",
        );
      if (file !== "/dev/tty") files.set(file, uiDump(emulator));
      return said(
        `${file === "/dev/tty" && emulator.dumpsToTerminal ? uiDump(emulator) : ""}UI hierchary dumped to: ${file}`,
      );
    },
    settings([verb, , key, value]) {
      if (verb === "get") return said(settings[key] ?? "null");
      if (verb === "delete") delete settings[key];
      else settings[key] = value;
      if (key.endsWith("_rotation")) applyRotation(emulator);
      return {};
    },
    pm([verb, , name, ...flags]) {
      if (!(name in grants))
        return fail(`Exception occurred while executing '${verb}':\njava.lang.SecurityException`, 255);
      if (flags.includes("user-fixed")) emulator.fixed[verb === "set-permission-flags" ? "add" : "delete"](name);
      if (verb === "revoke" && grants[name]) phone.terminate();
      if (verb === "grant" || verb === "revoke") grants[name] = verb === "grant";
      return {};
    },
  };
}

export async function runShell(emulator: Emulator, line: string): Promise<Reply> {
  let reply: Reply = {};
  for (const [name, ...args] of parseShell(line)) {
    reply = await (commands(emulator)[name]?.(args) ?? fail(`/system/bin/sh: ${name}: inaccessible or not found`, 127));
  }
  return reply;
}
