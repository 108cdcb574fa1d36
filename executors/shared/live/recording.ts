// The file that `doctor --live` writes: every call of a tool with its reply, redacted.
import { mkdir, writeFile } from "node:fs/promises";
import { homedir, hostname, release } from "node:os";
import { dirname } from "node:path";
import { codeOf, messageOf } from "../../../src/core/errors.js";
import type { Diagnosis } from "../../../src/core/executor.js";
import { homePath, packageVersion } from "../../../src/core/paths.js";
import type { Target } from "../../../src/core/target.js";
import { pixelsOf, pngIn } from "../touch/picture.js";
import { keptOutput, type OutputRules } from "./redact.js";
import { interceptor } from "./tool-calls.js";

export interface RecordedCall {
  tool: string;
  request: string;
  reply?: unknown;
  error?: { code?: string; message: string };
}

export interface Recording {
  schema_version: 1;
  proofwalk: string;
  system: string;
  name: string;
  target: Target;
  results: Diagnosis[];
  calls: RecordedCall[];
}

export interface Redaction {
  /** Ids of the user's, such as a serial number. They are replaced wherever they are. */
  ids?: string[];
  output?: OutputRules;
  /** For a reply that is not a program's output. */
  reply?(call: RecordedCall, all: readonly RecordedCall[]): unknown;
}

/** A copy in which a picture is only its size. */
function withoutPictures(reply: unknown): unknown {
  const replacer = function (this: Record<string, unknown>, key: string, value: unknown) {
    const own = this[key];
    const base64 = typeof own === "string" && own.startsWith("iVBORw0KGgo");
    if (!base64 && !Buffer.isBuffer(own)) return value;
    const png = pngIn(base64 ? Buffer.from(own.slice(0, 100), "base64") : (own as Buffer));
    return png && { picture: pixelsOf(png), base64 };
  };
  return JSON.parse(JSON.stringify(reply ?? null, replacer));
}

function redacted(call: RecordedCall, all: RecordedCall[], { output = [], reply }: Redaction): RecordedCall {
  if (call.error) return call;
  const result = call.reply as { stdout?: unknown; stderr: string; problem: string } | null;
  if (typeof result?.stdout !== "string") return { ...call, reply: reply ? reply(call, all) : call.reply };
  const stdout = keptOutput(output, `${call.tool} ${call.request}`, result.stdout);
  // Where a program fails with nothing on standard error, its problem quotes its output.
  const quotesOutput = result.problem && !result.stderr.trim() && result.stdout.trim();
  return { ...call, reply: { ...result, stdout, ...(quotesOutput && { problem: `${call.tool} failed` }) } };
}

/** Runs a live test, and returns its results with the path of its recording. */
export async function record(name: string, target: Target, redaction: Redaction, test: () => Promise<Diagnosis[]>) {
  const calls: RecordedCall[] = [];
  const results = await interceptor.run(async (tool, request, perform) => {
    try {
      const reply = await perform();
      calls.push({ tool, request, reply: withoutPictures(reply) });
      return reply;
    } catch (error) {
      // A driver that is starting is asked many times before it listens.
      if (codeOf(error) !== "unreachable")
        calls.push({ tool, request, error: { code: codeOf(error), message: messageOf(error) } });
      throw error;
    }
  }, test);
  const recording: Recording = {
    schema_version: 1,
    proofwalk: packageVersion(),
    system: `${process.platform} ${release()}`,
    name,
    target,
    results,
    calls: calls.map((call) => redacted(call, calls, redaction)),
  };
  let text = JSON.stringify(recording, null, 1);
  const ids = [homedir(), hostname(), ...(redaction.ids ?? [])];
  for (const [index, id] of ids.entries()) {
    // A shorter name could be a part of the tools' own words.
    if (id.length > 5 && id !== "localhost") text = text.replaceAll(JSON.stringify(id).slice(1, -1), `hidden-${index}`);
  }
  const path = homePath("recordings", `${name.toLowerCase().replace(/\W+/g, "-")}.json`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${text}\n`, { mode: 0o600 });
  return { results, path };
}
