import { existsSync } from "node:fs";
import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { basename, dirname, join, posix, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";
import type { Command, Reply } from "../../commands/command.js";
import type { Caller } from "../../commands/context.js";
import { saveFile } from "../../commands/look/picture.js";
import { codeOf, messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import { reviveError } from "../../host/protocol.js";
import { isLoopbackHost } from "../http-access.js";
import { OUTPUT_KEYS, RELAY_PATH, type RelayLine, type RelayRequest } from "./messages.js";
import { localFiles, relayRequestOf } from "./request.js";

function addressOf(host: string): URL {
  const written = /^\w+:\/\//.test(host) ? host : `http://${/^\d+$/.test(host) ? `127.0.0.1:${host}` : host}`;
  if (!URL.canParse(written) || !/^https?:/i.test(written)) {
    throw usageError("PROOFWALK_HOST is no address. Set it to one such as http://127.0.0.1:7331.");
  }
  const url = new URL(written);
  url.pathname = url.pathname.replace(/\/?(mcp\/?)?$/, RELAY_PATH);
  return url;
}

async function post(url: URL, body: RelayRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const token = process.env.PROOFWALK_TOKEN;
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await new Promise<IncomingMessage>((answered, failed) => {
    const send = url.protocol === "https:" ? secureRequest : plainRequest;
    send(url, { method: "POST", headers, signal }, answered).on("error", failed).end(JSON.stringify(body));
  }).catch((error) => {
    const remedy = "Start `proofwalk mcp --http PORT` there, or unset PROOFWALK_HOST.";
    throw new ProofwalkError(
      `Cannot reach PROOFWALK_HOST at ${url.origin} (${codeOf(error) ?? messageOf(error)}). ${remedy}`,
    );
  });
  if (response.statusCode === 200 && response.headers["content-type"] === "application/x-ndjson") return response;
  const reason =
    /"message":"((?:[^"\\]|\\.)*)"/.exec(await readText(response))?.[1] ?? "It does not seem to be proofwalk.";
  throw new ProofwalkError(`PROOFWALK_HOST answered ${response.statusCode}: ${oneLine(reason)}`);
}

/** Where a file from the host belongs: under an output that was asked for, or under runs/. Nowhere else. */
function localPath(file: string, { input }: RelayRequest, cwd: string): string {
  const [first = "", name, ...rest] = posix.normalize(file.replaceAll("\\", "/")).split("/");
  const asked = OUTPUT_KEYS.find((key) => key === first) && input[first];
  if (typeof asked === "string" && name === basename(asked)) return resolve(cwd, asked, ...rest);
  if (first === "runs" && name) return join(cwd, first, name, ...rest);
  throw new ProofwalkError(`PROOFWALK_HOST sent a file that was not asked for: ${oneLine(file)}.`);
}

/** The reply, with each of the server's paths replaced by the path where the file was saved here. */
function withLocalPaths(
  { reply, places }: Extract<RelayLine, { reply: Reply }>,
  { input }: RelayRequest,
  cwd: string,
): Reply {
  const moves = places.flatMap(([onServer, sentAs]): [string, string][] => [
    ...OUTPUT_KEYS.flatMap((key): [string, string][] =>
      typeof input[key] === "string" ? [[join(onServer, key), dirname(resolve(cwd, input[key]))]] : [],
    ),
    [onServer, join(cwd, sentAs)],
  ]);
  const moved = (text: string) => moves.reduce((sofar, [from, to]) => sofar.split(from).join(to), text);
  return JSON.parse(JSON.stringify(reply), (_, value) => (typeof value === "string" ? moved(value) : value));
}

/** Runs a command on PROOFWALK_HOST. Undefined for one that has nothing to do there, which then runs here. */
export async function relay(
  host: string,
  command: Command,
  input: Record<string, unknown>,
  caller: Caller,
): Promise<Reply | undefined> {
  const needsNoApp = !("target" in command.input.shape) && localFiles(command, input, caller.cwd).length > 0;
  if (command.local || needsNoApp) {
    caller.progress(`${command.name} cannot be relayed to PROOFWALK_HOST, so it runs here.`);
    return undefined;
  }
  const url = addressOf(host);
  const request = await relayRequestOf(command, input, caller);
  const [secret] = Object.keys(request.variables);
  if (secret && url.protocol !== "https:" && !isLoopbackHost(url.hostname)) {
    throw new ProofwalkError(
      `{{${secret}}} is sent only to loopback or over https, and PROOFWALK_HOST is neither. Use an SSH tunnel.`,
    );
  }
  const out = typeof input.out === "string" && resolve(caller.cwd, input.out);
  if (out && ["journal.jsonl", "steps.json"].some((file) => existsSync(join(out, file)))) {
    throw new ProofwalkError(`${out} already holds a run, which is never overwritten. Choose another with --out.`);
  }
  try {
    for await (const text of createInterface({ input: await post(url, request, caller.signal) })) {
      const line: RelayLine = JSON.parse(text);
      if ("progress" in line) caller.progress(line.progress, line);
      else if ("file" in line)
        await saveFile(Buffer.from(line.base64, "base64"), localPath(line.file, request, caller.cwd), caller);
      else if ("fault" in line) throw reviveError(line.fault);
      else return withLocalPaths(line, request, caller.cwd);
    }
  } catch (error) {
    if (error instanceof ProofwalkError) throw error;
  }
  caller.signal.throwIfAborted();
  throw new ProofwalkError(
    "PROOFWALK_HOST broke off during the command, which may have been done in part. Look before you repeat it.",
  );
}
