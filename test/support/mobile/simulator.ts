// A stand-in Mac with Xcode, idb and one booted simulator. Give `env` to the CLI, or call `enter()`.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { idb } from "./idb.js";
import { notesApp } from "./notes-app.js";
import { type App, type Hardware, Phone } from "./phone.js";
import { fail, type Program, serveTools } from "./tools.js";
import { serveWda } from "./wda.js";
import { crashReport, xcrun } from "./xcrun.js";

export const UDID = "5A1B2C3D-0000-4000-8000-000000000001";
export const SPARE_UDID = "5A1B2C3D-0000-4000-8000-000000000002";

const edges = (top: number, bottom: number, side = 0) => ({ top, bottom, left: side, right: side });
export const IPHONE: Hardware = {
  size: { width: 414, height: 896 },
  scale: 2,
  insets: { portrait: edges(48, 34), landscape: edges(0, 21, 44) },
};
export const IPAD: Hardware = {
  size: { width: 820, height: 1180 },
  scale: 2,
  insets: { portrait: edges(24, 20), landscape: edges(24, 20) },
};

/** All that the tools of the stand-in share. A test may change any of it at any time. */
function newMac(phone: Phone, bundle: string) {
  return {
    phone,
    bundle,
    xcode: 26,
    modernIdb: true,
    /** Real idb trees come both with and without process ids. */
    pids: true,
    simulators: [
      { udid: UDID, name: "iPhone 11", state: "Booted" },
      { udid: SPARE_UDID, name: "iPad Air", state: "Shutdown" },
    ],
    /** Landscape screenshots come on their side. */
    sideways: true,
    /** The app's frame, where it does not fill the screen. */
    frame: undefined,
    failedScreenshots: 0,
    contentSize: "large",
    pasteboard: "",
    launchArguments: [] as string[],
    defaults: {},
    /** What simctl was told that the app cannot show: permissions, locations, notifications. */
    told: [] as string[],
    /** The app's rows in the simulator's database of permissions. */
    privacy: {} as Record<string, number>,
    location: undefined,
    /** WebDriverAgent is on a real device. */
    physical: false,
    wdaVersion: "16.12.7",
    buildFails: false,
    /** A WebDriverAgent has been started that streams the screen to the network, or that any web page can read. */
    exposed: false,
    runningAgents: 0,
  };
}
export type Mac = ReturnType<typeof newMac>;

const WEB_SERVER = "WebDriverAgentLib/Routing/FBWebServer.m";
export const OPEN_SERVER = `  [self initScreenshotsBroadcaster];
  [self.server setDefaultHeader:@"Access-Control-Allow-Origin" value:@"*"];
  NSString *bindingIP = FBConfiguration.sharedInstance.bindingIPAddress;
`;

/** The parts of the npm package that matter here. */
export function writeWdaPackage(folder: string, version: string, server = OPEN_SERVER) {
  for (const each of ["WebDriverAgent.xcodeproj", dirname(WEB_SERVER)])
    mkdirSync(join(folder, each), { recursive: true });
  writeFileSync(join(folder, WEB_SERVER), server);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ version }));
}

function xcodebuild(mac: Mac): Program {
  return async ({ args, env }) => {
    if (args[0] === "-version") return { out: `Xcode ${mac.xcode}.1\nBuild version 17B55\n` };
    const option = (name: string) => args[args.indexOf(name) + 1];
    const product = join(option("-derivedDataPath"), "Build");
    if (!existsSync(option("-project"))) return fail(`xcodebuild: error: '${option("-project")}' does not exist.`, 66);
    if (option("-destination") !== `id=${UDID}`)
      return fail("xcodebuild: error: Unable to find a device matching the destination", 70);
    if (args[0] === "build-for-testing") {
      if (mac.buildFails)
        return { out: "FBSession.m:12:9: error: module 'XCTest' not found\n** TEST BUILD FAILED **\n", exit: 65 };
      mkdirSync(product, { recursive: true });
      writeFileSync(join(product, "server"), readFileSync(join(dirname(option("-project")), WEB_SERVER)));
      return { out: "** TEST BUILD SUCCEEDED **\n" };
    }
    if (!existsSync(product)) return fail("xcodebuild: error: The test runner has not been built.", 65);
    if (env.USE_IP !== "127.0.0.1" || !env.USE_PORT)
      return fail("error: this would listen on port 8100 of every interface");
    mac.exposed ||= /self initScreenshotsBroadcaster|Allow-Origin/.test(readFileSync(join(product, "server"), "utf8"));
    const agent = await serveWda(mac, Number(env.USE_PORT));
    mac.runningAgents++;
    return { onEnd: () => agent.close().then(() => mac.runningAgents--) };
  };
}

const npm: Program = ({ args: [verb, spec, , folder] }) => {
  if (verb !== "pack" || !spec.startsWith("appium-webdriveragent@")) return fail("npm error 404");
  writeWdaPackage(join(folder, "source/package"), spec.split("@")[1]);
  execFileSync("tar", ["-czf", `../${spec.replace("@", "-")}.tgz`, "package"], { cwd: join(folder, "source") });
  return {};
};

interface Options {
  app?: App;
  bundle?: string;
  hardware?: Hardware;
  /** Programs that are not installed. */
  without?: string[];
}

export async function startSimulator({
  app = notesApp(),
  bundle = "com.example.Notes",
  hardware = IPHONE,
  without = [],
}: Options = {}) {
  const phone = new Phone(app, hardware);
  const mac = newMac(phone, bundle);
  const sqlite3: Program = () => ({
    out: Object.entries(mac.privacy)
      .map((row) => `${row.join("|")}\n`)
      .join(""),
  });
  const programs = { xcrun: xcrun(mac), idb: idb(mac), xcodebuild: xcodebuild(mac), npm, sqlite3 };
  const tools = await serveTools(
    Object.fromEntries(Object.entries(programs).filter(([name]) => !without.includes(name))),
  );
  const agent = await serveWda(mac);
  const reports = join(tools.env.HOME, "Library/Logs/DiagnosticReports");
  mkdirSync(reports, { recursive: true });
  phone.onCrash = (message, pid) => {
    phone.say(`Notes/Sync.swift:42: Fatal error: ${message}`);
    // As on a Mac, the report comes after the app has gone.
    setTimeout(
      () => existsSync(reports) && writeFileSync(join(reports, `Notes-${pid}.ips`), crashReport(mac, UDID, pid)),
      300,
    );
  };
  return {
    ...tools,
    phone,
    mac,
    target: `sim:${UDID}/${bundle}`,
    /** A WebDriverAgent that is running already, for `--wda-url`. */
    wdaUrl: agent.url,
    requests: agent.requests,
    close: () => Promise.all([agent.close(), tools.close()]),
  };
}
