// A copy of WebDriverAgent's Xcode project that listens on loopback alone.
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import { homePath } from "../../../src/core/paths.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { output } from "../../shared/process.js";

const PACKAGE = "appium-webdriveragent";
const VERSION = "16.12.7";
const WEB_SERVER = "WebDriverAgentLib/Routing/FBWebServer.m";
/** This call streams the screen to anyone on the network. No setting turns it off or binds it to an address. */
const START_STREAM = "[self initScreenshotsBroadcaster];";
/** With this header, any web page that is open on the Mac could read the simulator's screen. */
const ANY_ORIGIN = /^.*setDefaultHeader:@"Access-Control-Allow-.*\n/gm;

/** The server's source without the stream and that header. Undefined for a version that cannot be kept on loopback. */
function privateServer(folder: string): string | undefined {
  const source = readFileSync(join(folder, WEB_SERVER), "utf8");
  return source.includes(START_STREAM) && source.includes("bindingIPAddress")
    ? source.replaceAll(START_STREAM, "").replace(ANY_ORIGIN, "")
    : undefined;
}

/** The user's own package, where it will do. */
function installedPackage(): { folder: string; version: string } | undefined {
  try {
    const file = createRequire(join(process.cwd(), "package.json")).resolve(`${PACKAGE}/package.json`);
    const { version } = JSON.parse(readFileSync(file, "utf8"));
    return privateServer(dirname(file)) === undefined ? undefined : { folder: dirname(file), version };
  } catch {
    return undefined;
  }
}

/** Names the source, and so the builds of it. */
export const sourceName = (): string => `${installedPackage()?.version ?? VERSION}-private`;

/** The Xcode project needs none of the package's dependencies. */
export async function sourceFolder({ progress, signal }: Pick<OpenOptions, "progress" | "signal">): Promise<string> {
  const folder = homePath("wda", sourceName());
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const cwd = await mkdtemp(`${folder}-`);
  const [copy, installed] = [join(cwd, "package"), installedPackage()];
  try {
    if (installed)
      await cp(installed.folder, copy, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
    else {
      progress?.(`Fetching ${PACKAGE} ${VERSION} with npm.`);
      const failure = `Cannot fetch WebDriverAgent (add it yourself with \`npm install -D ${PACKAGE}@${VERSION}\`)`;
      const pack = ["pack", `${PACKAGE}@${VERSION}`, "--pack-destination", cwd];
      await output(failure, "npm", pack, { cwd, signal, timeoutMs: 300_000 });
      await output(failure, "tar", ["-xzf", `${PACKAGE}-${VERSION}.tgz`], { cwd });
    }
    const server = privateServer(copy);
    if (server === undefined)
      throw new ProofwalkError("This WebDriverAgent's screen stream cannot be turned off. Use --driver idb.");
    await writeFile(join(copy, WEB_SERVER), server);
    // A run on another simulator may have been quicker.
    await rename(copy, folder).catch((error) => existsSync(folder) || Promise.reject(error));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
  return folder;
}
