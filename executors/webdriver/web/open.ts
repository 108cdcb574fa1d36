import { messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import type { Executor } from "../../../src/core/executor.js";
import { isLoopback, type OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { within } from "../../web/browser/cdp.js";
import { bundleSource } from "../../web/documents.js";
import type { WebDriverSession } from "../session.js";
import { WebDriverApp } from "./app.js";
import { Bidi } from "./bidi.js";
import { COMMAND_MS } from "./context.js";
import { BrowserExecutor } from "./executor.js";

async function prepare(bidi: Bidi): Promise<Bidi> {
  await bidi.send("session.subscribe", { events: ["browsingContext", "log", "network"] });
  const functionDeclaration = `() => {\n${bundleSource("recorder")}\n${bundleSource("core")}\n}`;
  await bidi.send("script.addPreloadScript", { functionDeclaration });
  return bidi;
}

/** A Grid may name a socket that cannot be reached from here, and a browser may have only part of BiDi. */
async function connectBidi(session: WebDriverSession, { progress }: OpenOptions): Promise<Bidi | undefined> {
  const address = session.text("webSocketUrl");
  let bidi: Bidi | undefined;
  let why = "the driver does not offer it";
  try {
    bidi = address ? await Bidi.connect(address, session.endpoint) : undefined;
    if (bidi && (await within(COMMAND_MS, prepare(bidi)))) return bidi;
  } catch (error) {
    why = oneLine(messageOf(error), 120);
  }
  bidi?.close();
  progress?.(`No WebDriver BiDi (${why}), so errors from before a page has loaded are not seen.`);
  return undefined;
}

async function addressOf(url: string, session: WebDriverSession): Promise<string> {
  if (!url.startsWith("file:")) return url;
  if (!isLoopback(session.client.address))
    throw usageError("A browser on another machine cannot open a local file. Serve it, and give its URL.");
  const site = await (await import("../../web/browser/serve.js")).serveLocal(url);
  session.site = site;
  return site.url;
}

export async function openBrowser(target: string, session: WebDriverSession, options: OpenOptions): Promise<Executor> {
  session.bidi = await connectBidi(session, options);
  if (options.offline && !session.bidi) {
    throw new ProofwalkError("--offline needs WebDriver BiDi, which this session lacks. Leave out --offline.");
  }
  const { url } = options;
  const app = await new WebDriverApp(session, url ? await addressOf(url, session) : "about:blank", options).begin();
  // With its first page the target is all that a journey needs to come to the same place.
  return new BrowserExecutor(url ? `${target}#${url}` : target, app);
}
