import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findCommand } from "../../cli/parse.js";
import { execute } from "../../commands/runner/execute.js";
import { Holder } from "../../commands/session/holder.js";
import { validate } from "../../commands/validate.js";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { packageVersion } from "../../core/paths.js";
import { oneLine } from "../../core/text.js";
import { faultOf } from "../../host/client.js";
import { refuseUnserved } from "../allowed.js";
import { OUTPUT_KEYS, relayRequest } from "./messages.js";
/** Runs the commands of CLIs that have PROOFWALK_HOST set. Their sessions live as long as the server. */
export class RelayServer {
    serving;
    holder = new Holder();
    running = new Set();
    constructor(serving) {
        this.serving = serving;
    }
    async handle(body, response) {
        const stop = new AbortController();
        response.once("close", () => stop.abort(new Error("The client went away.")));
        response.writeHead(200, { "content-type": "application/x-ndjson" }).flushHeaders();
        const send = async (line) => {
            if (!response.write(`${JSON.stringify(line)}\n`))
                await once(response, "drain", { signal: stop.signal }).catch(() => { });
        };
        const scratch = await mkdtemp(join(tmpdir(), "proofwalk-relay-"));
        const work = this.run(body, scratch, stop.signal, send)
            .catch((error) => send({ fault: faultOf(error) }))
            .finally(() => rm(scratch, { recursive: true, force: true }));
        this.running.add(work);
        await work;
        this.running.delete(work);
        response.end();
    }
    async run(body, scratch, signal, send) {
        const { version, command: name, input, variables, journeys, } = validate(relayRequest, body, { label: "The relayed request" });
        if (version !== packageVersion()) {
            throw new ProofwalkError(`The host runs proofwalk ${packageVersion()}, and this is ${oneLine(version)}. Install the same on both.`);
        }
        const { command } = findCommand(name.split(" "));
        refuseUnserved(command, input);
        const cwd = join(scratch, "files");
        await mkdir(cwd);
        for (const key of OUTPUT_KEYS)
            if (typeof input[key] === "string")
                input[key] = join(key, basename(input[key]));
        for (const [key, journey] of Object.entries(journeys)) {
            input[key] = join(scratch, `${key}.json`);
            await writeFile(join(scratch, `${key}.json`), JSON.stringify(journey));
        }
        const caller = {
            cwd,
            signal,
            progress: (progress, options) => void send({ progress, passing: options?.passing }),
            stdin: () => Promise.reject(usageError("Standard input is not relayed. Name a file.")),
            variables: async () => (each) => (Object.hasOwn(variables, each) ? variables[each] : this.ownVariable(each)),
        };
        const reply = await execute(command, input, caller, { ...this.serving.runner, holder: this.holder });
        const places = [[cwd, "."]];
        // The report of a session is written in the session's own folder.
        const { folder } = reply.data;
        if (command.group === "explore" && folder && !folder.startsWith(cwd))
            places.push([folder, `runs/${basename(folder)}`]);
        for (const [place, among] of places) {
            for (const path of await readdir(place, { recursive: true })) {
                if (!(await stat(join(place, path))).isFile())
                    continue;
                await send({
                    file: `${among}/${path.replaceAll("\\", "/")}`,
                    base64: await readFile(join(place, path), "base64"),
                });
            }
        }
        await send({ reply, places });
    }
    /** One that the server may not read is simply unset, so that a fallback holds as it would at the client. */
    ownVariable(name) {
        try {
            return this.serving.variables(name);
        }
        catch {
            return undefined;
        }
    }
    async close() {
        await Promise.all(this.running);
        await this.holder.end();
    }
}
