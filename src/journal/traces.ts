// `traces/<id>.json.gz`: what one scenario did and saw. It holds a whole screen for each step, so it is compressed.
import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { ScenarioTrace } from "../checks/scenario/scenario.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import type { Journal } from "./journal.js";
import { refuseNewer } from "./read.js";

export const TRACES_FOLDER = "traces";

const traceFile = (id: string): string => `${TRACES_FOLDER}/${id}.json.gz`;

export function saveTrace(journal: Journal, id: string, trace: ScenarioTrace): void {
  mkdirSync(join(journal.folder, TRACES_FOLDER), { recursive: true });
  journal.save(traceFile(id), gzipSync(JSON.stringify({ schema_version: 1, ...trace })));
}

export async function readTrace(folder: string, id: string): Promise<ScenarioTrace> {
  const file = join(folder, traceFile(id));
  const trace: ScenarioTrace & { schema_version: number } = await readFile(file)
    .then((bytes) => JSON.parse(gunzipSync(bytes).toString()))
    .catch((error) => {
      throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
    });
  refuseNewer(trace, file);
  return trace;
}
