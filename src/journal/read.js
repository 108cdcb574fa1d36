import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf, ProofwalkError } from "../core/errors.js";
import { JOURNAL_FILE } from "./folder.js";
function parseLine(line) {
    try {
        const value = JSON.parse(line);
        return typeof value?.type === "string" && typeof value.at === "number" ? value : undefined;
    }
    catch {
        return undefined;
    }
}
export function refuseNewer({ schema_version }, file) {
    if (schema_version === 1)
        return;
    throw new ProofwalkError(`${file} has schema_version ${schema_version}, and this proofwalk reads 1. Upgrade it.`);
}
function readText(folder, file) {
    try {
        return new TextDecoder().decode(readFileSync(file));
    }
    catch (error) {
        const missing = ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "");
        if (missing)
            throw new ProofwalkError(`${folder} holds no ${JOURNAL_FILE}. Name the folder of a run.`);
        throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
    }
}
export function readJournal(folder) {
    const file = join(folder, JOURNAL_FILE);
    const lines = readText(folder, file).split(/[\r\n]+/);
    const parsed = lines.filter((line) => line.trim()).map(parseLine);
    const entries = parsed.filter((entry) => entry !== undefined);
    const [run] = entries;
    if (run?.type !== "run")
        throw new ProofwalkError(`${file} does not begin as a journal does. Explore again.`);
    refuseNewer(run, file);
    return { folder, run, entries, torn: parsed.length - entries.length };
}
