// A stand-in Android SDK with one running emulator. Give `env` to the CLI, or call `enter()`.
import { runShell } from "./android-shell.js";
import { notesApp } from "./notes-app.js";
import { type App, type Hardware, Phone } from "./phone.js";
import { fail, type Program, serveTools } from "./tools.js";
import { localTime } from "./xcrun.js";

export const SERIAL = "emulator-5554";

const HARDWARE: Hardware = {
  size: { width: 360, height: 800 },
  scale: 2,
  insets: {
    portrait: { top: 24, right: 0, bottom: 48, left: 0 },
    landscape: { top: 24, right: 48, bottom: 0, left: 0 },
  },
};

/** All that the tools of the stand-in share. A test may change any of it at any time. */
function newEmulator(phone: Phone, app: string) {
  return {
    phone,
    app,
    api: 34,
    devices: [{ serial: SERIAL, state: "device", avd: "Pixel_8" }],
    locked: false,
    forbidsInput: false,
    dumpsToTerminal: true,
    /** Before Android 16, a dump does not say which text is a field's hint. */
    hints: true,
    /** The app's launcher activities. A debug build often has a library's too. */
    launchers: [".Main"],
    locale: "",
    night: "no",
    location: "48.858400,2.294500",
    settings: {
      default_input_method: "com.android.inputmethod.latin/.LatinIME",
      accelerometer_rotation: "1",
      user_rotation: "0",
    } as Record<string, string>,
    /** A command of the shell that adb fails to deliver. */
    unreachable: "",
    /** A call of adb for which this is true never ends. */
    hangsOn: undefined as ((args: string[]) => boolean) | undefined,
    grants: { "android.permission.CAMERA": false },
    /** Permissions that the user has refused for good. */
    fixed: new Set<string>(),
    files: new Map<string, string>(),
    crashes: [] as string[],
    told: [] as string[],
  };
}
export type Emulator = ReturnType<typeof newEmulator>;

const logLine = (pid: number, level: string, tag: string, text: string, at = new Date()) =>
  `${localTime(at).slice(5)}  ${pid}  ${pid} ${level} ${tag}: ${text}\n`;

function logcat({ phone, app, crashes }: Emulator, args: string[]) {
  if (!args.includes("-d")) throw new Error("logcat would never end");
  if (args.includes("crash")) return crashes.join("");
  const anr = [`ANR in ${app} (${app}/.Main)`, `PID: ${phone.pid}`, "Reason: Input dispatching timed out"];
  if (args.includes("system"))
    return phone.frozen ? anr.map((text) => logLine(600, "E", "ActivityManager", text)).join("") : "";
  const lines = phone.log.filter(({ pid }) => args.includes(`--pid=${pid}`));
  return lines.map(({ at, pid, text }) => logLine(pid, "I", "Notes", text, at)).join("");
}

function adb(emulator: Emulator): Program {
  return ({ args, input }) => {
    const { devices, phone } = emulator;
    if (emulator.hangsOn?.(args)) return new Promise(() => {});
    if (args[0] === "devices")
      return {
        out: `List of devices attached\n${devices.map(({ serial, state }) => `${serial}  ${state} model:sdk_gphone64\n`).join("")}\n`,
      };
    const [, serial, command, ...rest] = args;
    const device = devices.find((each) => each.serial === serial);
    if (device?.state !== "device")
      return fail(device ? `adb: device ${device.state}` : `adb: device '${serial}' not found`);
    if (command === "shell" && rest[0] === emulator.unreachable) return fail("adb: error: closed");
    if (command === "shell" || command === "exec-out") return runShell(emulator, rest.join(" ") || input);
    if (command === "logcat") return { out: logcat(emulator, rest) };
    if (command === "install") {
      if (!rest.at(-1).endsWith(".apk")) return fail("adb: filename doesn't end .apk or .apex");
      Object.assign(phone, { installed: true }).terminate();
      return { out: "Performing Streamed Install\nSuccess\n" };
    }
    if (command !== "emu") return fail(`adb: unknown command ${command}`);
    if (rest[0] === "kill") devices.splice(devices.indexOf(device), 1);
    if (rest[0] === "geo") {
      emulator.told.push(rest.join(" "));
      emulator.location = [rest[3], rest[2]].map((degrees) => Number(degrees).toFixed(6)).join();
    }
    return { out: `${rest[0] === "avd" ? `${device.avd}\r\n` : ""}OK\r\n` };
  };
}

export async function startEmulator({
  app = notesApp(),
  name = "com.example.notes",
}: {
  app?: App;
  name?: string;
} = {}) {
  const phone = new Phone(app, HARDWARE);
  const emulator = newEmulator(phone, name);
  phone.onCrash = (message, pid) => {
    const lines = [
      "FATAL EXCEPTION: main",
      `Process: ${name}, PID: ${pid}`,
      `java.lang.IllegalStateException: ${message}`,
      `\tat ${name}.Sync.run(Sync.kt:42)`,
    ];
    emulator.crashes.push(...lines.map((text) => logLine(pid, "E", "AndroidRuntime", text)));
  };
  const tools = await serveTools({
    adb: adb(emulator),
    emulator({ args: [option, avd] }) {
      if (option === "-list-avds") return { out: "INFO    | Storing crashdata\nPixel_8\nTablet\n" };
      emulator.devices.push({ serial: "emulator-5556", state: "device", avd });
      return {};
    },
  });
  return { ...tools, phone, emulator, target: `android:${SERIAL}/${name}` };
}
