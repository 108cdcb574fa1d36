import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findCommand } from "../../cli/parse.js";
import type { Caller } from "../../commands/context.js";
import { execute } from "../../commands/runner/execute.js";
import { SessionPool } from "../../commands/session/pool.js";
import { validate } from "../../commands/validate.js";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { packageVersion } from "../../core/paths.js";
import { oneLine } from "../../core/text.js";
import { serializeError } from "../../host/protocol.js";
import { refuseUnserved } from "../allowed.js";
import type { ServerContext } from "../server.js";
import { OUTPUT_KEYS, type RelayLine, relayRequest } from "./messages.js";

/** Runs the commands of CLIs that have PROOFWALK_HOST set. Their sessions live as long as the server. */
export class RelayServer {
  private readonly pool = new SessionPool();
  private readonly running = new Set<Promise<void>>();

  constructor(private readonly context: ServerContext) {}

  async handle(body: unknown, response: ServerResponse): Promise<void> {
    const stop = new AbortController();
    response.once("close", () => stop.abort(new Error("The client went away.")));
    response.writeHead(200, { "content-type": "application/x-ndjson" }).flushHeaders();
    const send = async (line: RelayLine) => {
      if (!response.write(`${JSON.stringify(line)}\n`))
        await once(response, "drain", { signal: stop.signal }).catch(() => {});
    };
    const scratch = await mkdtemp(join(tmpdir(), "proofwalk-relay-"));
    const work = this.run(body, scratch, stop.signal, send)
      .catch((error) => send({ fault: serializeError(error) }))
      .finally(() => rm(scratch, { recursive: true, force: true }));
    this.running.add(work);
    await work;
    this.running.delete(work);
    response.end();
  }

  private async run(body: unknown, scratch: string, signal: AbortSignal, send: (line: RelayLine) => Promise<void>) {
    const request = validate(relayRequest, body, { label: "The relayed request" });
    const { version, input, variables, journeys } = request;
    if (version !== packageVersion()) {
      throw new ProofwalkError(
        `The host runs proofwalk ${packageVersion()}, and this is ${oneLine(version)}. Install the same on both.`,
      );
    }
    const { command } = findCommand(request.command.split(" "));
    refuseUnserved(command, input);
    const cwd = join(scratch, "files");
    await mkdir(cwd);
    for (const key of OUTPUT_KEYS) if (typeof input[key] === "string") input[key] = join(key, basename(input[key]));
    for (const [key, journey] of Object.entries(journeys)) {
      input[key] = join(scratch, `${key}.json`);
      await writeFile(join(scratch, `${key}.json`), JSON.stringify(journey));
    }
    const caller: Caller = {
      cwd,
      signal,
      progress: (progress, options) => void send({ progress, ...options }),
      stdin: () => Promise.reject(usageError("Standard input is not relayed. Name a file.")),
      variables: async () => (each) => (Object.hasOwn(variables, each) ? variables[each] : this.ownVariable(each)),
    };
    const reply = await execute(command, input, caller, { ...this.context.runner, pool: this.pool });
    const places: [string, string][] = [[cwd, "."]];
    // The report of a session is written in the session's own folder.
    const { folder } = reply.data as { folder?: string };
    if (command.group === "explore" && folder && !folder.startsWith(cwd))
      places.push([folder, `runs/${basename(folder)}`]);
    for (const [place, sentAs] of places) {
      for (const path of await readdir(place, { recursive: true })) {
        if (!(await stat(join(place, path))).isFile()) continue;
        await send({
          file: `${sentAs}/${path.replaceAll("\\", "/")}`,
          base64: await readFile(join(place, path), "base64"),
        });
      }
    }
    await send({ reply, places });
  }

  /** A variable that the server may not read counts as unset, so that a fallback holds as it would at the client. */
  private ownVariable(name: string): string | undefined {
    try {
      return this.context.variables(name);
    } catch {
      return undefined;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.running);
    await this.pool.end();
  }
}
