// --serve: starts the app's server for the length of a command, unless it is up already.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { oneLine, quote } from "../../core/text.js";
import type { Context } from "../context.js";
import { consentsTo } from "../files/consent.js";
import { chosenTarget, type TargetInput } from "../target/flags.js";
import { looksLikeTarget, parseTarget, portableTarget } from "../target/parse.js";
import { type ServerProcess, startServer } from "./server-process.js";

const START_SECONDS = 180;
/** A command such as `docker compose up -d` ends before its server listens. */
const AFTER_EXIT_SECONDS = 15;
const POLL_MS = 150;
const PRINTED_ADDRESS = /https?:\/\/(localhost|127\.0\.0\.1|\[::1\]):\d+[^\s"')]*(?=\s)/;

interface ServeInput extends TargetInput {
  serve?: string;
  mission?: string;
}

async function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (protocol === "https:" ? 443 : 80)),
  });
  const connected = once(socket, "connect", { signal: AbortSignal.timeout(2000) });
  return connected
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A dev server listens before it has compiled, and a proxy before its app is up. A certificate is not judged here. */
async function isReady(address: URL, signal: AbortSignal): Promise<boolean> {
  if (!(await isListening(address))) return false;
  try {
    const response = await fetch(address.origin, { redirect: "manual", signal, headers: { accept: "text/html" } });
    await response.body?.cancel();
    return ![502, 503, 504].includes(response.status);
  } catch {
    return address.protocol === "https:" && !signal.aborted;
  }
}

function serverError(what: string, server: ServerProcess, advice: string): ProofwalkError {
  const lines = server
    .output()
    .split("\n")
    .map((line) => oneLine(line, 200));
  const last = lines.filter(Boolean).slice(-12).join(" | ");
  const said = last ? `Its last lines: ${last.length > 800 ? `…${last.slice(-800)}` : last}` : "It printed nothing.";
  return new ProofwalkError(`The server ${what}. ${advice} ${said}`);
}

/** With no address to wait for, it takes the first one that the server prints. */
async function waitUntilUp(server: ServerProcess, wanted: URL | undefined, signal: AbortSignal): Promise<URL> {
  const deadline = AbortSignal.timeout(START_SECONDS * 1000);
  let pollsAfterExit = 0;
  for (;;) {
    const printed = PRINTED_ADDRESS.exec(server.output())?.[0];
    const address = wanted ?? (printed && URL.canParse(printed) ? new URL(printed) : undefined);
    if (address && (await isReady(address, AbortSignal.any([signal, deadline])))) return address;
    await sleep(POLL_MS);
    signal.throwIfAborted();
    const awaited = address?.origin ?? "an address that it printed";
    if (server.ended !== undefined && (server.ended !== 0 || ++pollsAfterExit * POLL_MS > AFTER_EXIT_SECONDS * 1000))
      throw serverError(`exited with ${server.ended} before ${awaited} answered`, server, "Mend its command.");
    if (deadline.aborted)
      throw serverError(`did not answer at ${awaited} in ${START_SECONDS} s`, server, "Check the target's port.");
  }
}

function addressOf(target: string, cwd: string): URL | undefined {
  const parsed = target.startsWith("@") ? undefined : parseTarget(target.replace(/\{\{.*?\}\}/g, "0"), cwd);
  return parsed?.kind === "web" && parsed.url.startsWith("http") ? new URL(parsed.url) : undefined;
}

/** A config may be a stranger's, so its target cannot be a native app or a session, nor read a variable. */
function configuredTarget(target: string, folder: string): string {
  if (/^@|\{\{/.test(target) || parseTarget(target, folder).kind !== "web")
    throw usageError(`The config's target ${quote(target)} must be an address, a page or a folder, without {{NAME}}.`);
  return portableTarget(target, folder);
}

/** Runs `work` with the target filled in from the config, and with the server up. */
export async function withServer<Input extends ServeInput, Result>(
  asked: Input,
  context: Context,
  work: (input: Input, context: Context) => Promise<Result>,
): Promise<Result> {
  const config = await context.config();
  const { folder = context.cwd } = config;
  // Where the config says what to open, a lone sentence is the mission.
  const isMission =
    (config.target ?? config.serve) &&
    !asked.mission &&
    asked.target?.includes(" ") &&
    !looksLikeTarget(asked.target, context.cwd);
  const input = isMission ? { ...asked, target: undefined, mission: asked.target } : asked;
  const given = chosenTarget(input, context.cwd);
  const configured = config.target && !given ? configuredTarget(config.target, folder) : undefined;
  const target = given ?? configured;
  const address = target ? addressOf(target, context.cwd) : undefined;
  if (input.serve && target && !address)
    throw usageError("--serve needs a target with an address, such as localhost:3000.");
  // The config's server is for the config's target. Another target is another app.
  const isOwnTarget = !given || !config.target || addressOf(config.target, folder)?.origin === address?.origin;
  const command = input.serve ?? (isOwnTarget && (address || !target) ? config.serve : undefined);
  const withTarget = configured ? { ...input, target: configured } : input;
  if (!command) return work(withTarget, context);
  if (address && (await isListening(address))) {
    context.progress(`${address.origin} is up already, so ${quote(command)} was not run.`);
    return work(withTarget, context);
  }
  if (!input.serve && !(await consentsTo(command, folder, context))) {
    throw new ProofwalkError(
      `The app is not running, and the config's serve command ${quote(command, 300)} needs your consent. ` +
        "Run this once on a terminal, give the command as --serve, or start the app yourself.",
    );
  }
  context.progress(`Starting ${quote(command)}.`);
  const server = startServer(command, input.serve ? context.cwd : folder);
  const died = new AbortController();
  let watching: NodeJS.Timeout | undefined;
  try {
    const up = await waitUntilUp(server, address, context.signal);
    // A command that succeeds may have left its server running. If it has not, the run finds the app gone.
    const checkAlive = (): void => {
      if (server.ended === undefined || server.ended === 0) return;
      died.abort(serverError(`exited with ${server.ended} during the run`, server, "Mend the cause, and run again."));
    };
    watching = setInterval(checkAlive, POLL_MS);
    const signal = AbortSignal.any([context.signal, died.signal]);
    return await work(target ? withTarget : { ...input, target: up.href }, { ...context, signal });
  } finally {
    clearInterval(watching);
    await server.stop();
  }
}
