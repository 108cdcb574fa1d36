// `xcrun simctl` and `xcrun devicectl`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { render } from "./render.js";
import type { Mac } from "./simulator.js";
import { fail, type Program, type Reply } from "./tools.js";

const SERVICES =
  /^(all|calendar|contacts(-limited)?|location(-always)?|photos(-add)?|media-library|microphone|motion|reminders|siri)$/;
const SIZES = /^(extra-small|small|medium|(extra-){0,3}large|accessibility-(medium|(extra-){0,3}large))$/;
const NO_APP = fail(
  "An error was encountered processing the command (domain=NSPOSIXErrorDomain, code=2):\nNo such file or directory",
  2,
);
const CONNECTED = {
  hardwareProperties: { udid: "00008120-000A", platform: "iOS", marketingName: "iPhone 15", reality: "physical" },
  deviceProperties: { name: "Test phone", osVersionNumber: "18.1" },
  connectionProperties: { pairingState: "paired", tunnelState: "connected" },
};

/** The host's time, as `log` and `logcat` print it. */
export const localTime = (at: Date) =>
  new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().replace("T", " ").slice(0, 23);

export function crashReport({ bundle }: Mac, udid: string, pid: number) {
  const body = {
    pid,
    procName: "Notes",
    procPath: `/Users/USER/Library/Developer/CoreSimulator/Devices/${udid}/data/Containers/Bundle/Application/1/Notes.app/Notes`,
    exception: { type: "EXC_BREAKPOINT", signal: "SIGTRAP" },
    termination: { indicator: "Trace/BPT trap: 5" },
    faultingThread: 0,
    threads: [
      { frames: [{ symbol: "_assertionFailure" }, { symbol: "Sync.run()", sourceFile: "Sync.swift", sourceLine: 42 }] },
    ],
  };
  return `${JSON.stringify({ bug_type: "309", bundleID: bundle })}\n${JSON.stringify(body, null, 2)}`;
}

function spawn({ phone, bundle, defaults }: Mac, [program, verb, ...rest]: string[]): Reply {
  if (program === "launchctl")
    return {
      out: `PID\tStatus\tLabel\n88\t0\tcom.apple.SpringBoard\n${phone.pid ?? "-"}\t0\tUIKitApplication:${bundle}[0f3a][rb-legacy]\n`,
    };
  if (program === "log" && verb === "show") {
    const lines = rest.includes('process == "Notes"') ? phone.log : [];
    const header = "Timestamp               Ty Process[PID:TID]\n";
    return {
      out:
        header +
        lines
          .map(
            ({ at, pid, text }) =>
              `${localTime(at)} ${/Fatal/.test(text) ? "F " : "Df"} Notes[${pid}:1f03] [com.example:app] ${text}\n`,
          )
          .join(""),
    };
  }
  const [domain, key, , value] = rest;
  if (program !== "defaults" || !domain.startsWith("/data/"))
    return fail("The operation couldn’t be completed. No such file or directory", 2);
  if (verb === "write") defaults[key] = value;
  else if (key === undefined)
    return {
      out: `{\n${Object.entries(defaults)
        .map(([name, held]) => `    ${name} = "${held}";\n`)
        .join("")}}\n`,
    };
  else if (!(key in defaults)) return fail(`The domain/default pair of (${domain}, ${key}) does not exist`);
  else if (verb === "read") return { out: `${defaults[key]}\n` };
  else delete defaults[key];
  return {};
}

function onBooted(mac: Mac): Record<string, (args: string[], input: string) => Reply | Promise<Reply>> {
  const { phone } = mac;
  const has = (bundle: string) => bundle === mac.bundle && phone.installed;
  const done = (_effect: unknown): Reply => ({});
  return {
    launch([bundle, ...args]) {
      if (!has(bundle))
        return fail(
          "An error was encountered processing the command (domain=FBSOpenApplicationServiceErrorDomain, code=4)",
          4,
        );
      if (!phone.pid) mac.launchArguments = args;
      phone.launch();
      return { out: `${bundle}: ${phone.pid}\n` };
    },
    terminate: ([bundle]) =>
      has(bundle) && phone.pid ? done(phone.terminate()) : fail("found nothing to terminate", 3),
    install([path]) {
      if (!path.endsWith(".app") || !existsSync(path)) return NO_APP;
      phone.terminate();
      return done(Object.assign(phone, { installed: true }));
    },
    get_app_container: ([bundle]) => (has(bundle) ? { out: "/data/Containers/Data/Application/1\n" } : NO_APP),
    appinfo: ([bundle]) => ({
      out: has(bundle) ? "{\n    CFBundleDisplayName = Notes;\n    CFBundleExecutable = Notes;\n}\n" : "{\n}\n",
    }),
    openurl([url]) {
      if (/^https?:/.test(url)) return done(phone.leaveFor("browser"));
      if (!url.startsWith("notes://"))
        return fail("Simulator device failed to open the URL (domain=NSOSStatusErrorDomain, code=-10814)", 194);
      phone.launch();
      return done(phone.push(url.slice("notes://".length)));
    },
    async io([, file]) {
      if (mac.failedScreenshots-- > 0) return fail("Timeout waiting for screen surfaces", 60);
      return done(writeFileSync(file, await render(phone, { raw: mac.sideways })));
    },
    privacy([action, service, bundle]) {
      if (!SERVICES.test(service) || !has(bundle)) return fail("Failed to set access: Operation not permitted");
      if (action === "revoke") phone.terminate();
      const row = `kTCCService${service[0].toUpperCase()}${service.slice(1)}`;
      if (action !== "reset") mac.privacy[row] = action === "grant" ? 2 : 0;
      else if (service === "all") mac.privacy = {};
      else delete mac.privacy[row];
      return done(mac.told.push(`${action} ${service}`));
    },
    location([verb, place]) {
      if (verb === "set" && !/^-?[\d.]+,-?[\d.]+$/.test(place)) return fail("Invalid coordinate", 22);
      mac.location = place;
      return done(place && mac.told.push(`at ${place}`));
    },
    push: ([, file]) => done(mac.told.push(`push ${JSON.parse(readFileSync(file, "utf8")).aps.alert}`)),
    ui([option, value]) {
      if (value === undefined)
        return { out: `${option === "appearance" ? (phone.dark ? "dark" : "light") : mac.contentSize}\n` };
      if (option === "appearance") return done(Object.assign(phone, { dark: value === "dark" }));
      return SIZES.test(value) ? done(Object.assign(mac, { contentSize: value })) : fail("Invalid argument", 22);
    },
    pbcopy: (_args, input) => done(Object.assign(mac, { pasteboard: input })),
    pbpaste: () => ({ out: mac.pasteboard }),
    spawn: (args) => spawn(mac, args),
  };
}

export function xcrun(mac: Mac): Program {
  const commands = onBooted(mac);
  return ({ args, input }) => {
    const [tool, command, udid, ...rest] = args;
    if (tool === "devicectl") {
      writeFileSync(args[args.indexOf("--json-output") + 1], JSON.stringify({ result: { devices: [CONNECTED] } }));
      return {};
    }
    if (command === "list")
      return { out: JSON.stringify({ devices: { "com.apple.CoreSimulator.SimRuntime.iOS-26-1": mac.simulators } }) };
    const simulator = mac.simulators.find((each) => each.udid === udid);
    if (!simulator) return fail(`Invalid device: ${udid}`, 148);
    if (command === "bootstatus" && rest[0] === "-b") simulator.state = "Booted";
    else if (simulator.state !== "Booted") return fail(`Unable to ${command} in current state: Shutdown`, 149);
    else if (command === "shutdown") simulator.state = "Shutdown";
    else return commands[command]?.(rest, input) ?? fail(`Unrecognized subcommand: ${command}`, 117);
    return {};
  };
}
