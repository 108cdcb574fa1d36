import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { EXIT, ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import { oneLine, quote } from "../../core/text.js";
const fileOf = (name) => homePath("sessions", `${encodeURIComponent(name)}.json`);
export function readSession(name) {
    let record;
    try {
        record = JSON.parse(readFileSync(fileOf(name), "utf8"));
    }
    catch {
        return undefined;
    }
    if ((record?.schema_version ?? 1) > 1) {
        throw new ProofwalkError(`Session ${quote(name)} was opened by a newer proofwalk. Upgrade, or use another name.`);
    }
    return typeof record?.target === "string" ? record : undefined;
}
export function writeSession(record) {
    const file = fileOf(record.name);
    const draft = `${file}.${process.pid}`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify(record), { mode: 0o600 });
    renameSync(draft, file);
}
export function forgetSession(name) {
    rmSync(fileOf(name), { force: true });
}
export function openSessions() {
    let files;
    try {
        files = readdirSync(homePath("sessions"));
    }
    catch {
        return [];
    }
    const names = files.filter((file) => file.endsWith(".json")).map((file) => decodeURIComponent(file.slice(0, -5)));
    return names.flatMap((name) => readSession(name) ?? []).filter((record) => !record.closed);
}
export function noSuchSession(name) {
    const others = openSessions().map((record) => `@${record.name}`);
    const advice = `Open it with \`proofwalk session open TARGET --as ${oneLine(name, 40)}\``;
    const message = `There is no open session ${quote(name, 40)}. ${advice}${others.length > 0 ? `, or use ${others.join(", ")}` : ""}.`;
    return new ProofwalkError(message, EXIT.error);
}
export function requireSession(name) {
    const record = readSession(name);
    if (!record || record.closed)
        throw noSuchSession(name);
    return record;
}
