import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { homePath } from "../core/paths.js";
const fileFor = (target) => homePath("refs", `${createHash("sha256").update(target).digest("hex").slice(0, 24)}.json`);
/** A file that is missing or unreadable only means that no ref is known. */
export function loadRefs(target) {
    try {
        const stored = JSON.parse(readFileSync(fileFor(target), "utf8"));
        const whole = Number.isInteger(stored.next) && Array.isArray(stored.marks);
        const listed = Object.values(stored.refs).every((prints) => prints.every((print) => print.element));
        return stored.schema_version === 1 && whole && listed ? stored : undefined;
    }
    catch {
        return undefined;
    }
}
/** A home folder that cannot be written costs the next process its refs, and must not fail this one's work. */
export function saveRefs(target, stored) {
    const file = fileFor(target);
    const draft = `${file}.${process.pid}`;
    try {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(draft, JSON.stringify(stored), { mode: 0o600 });
        renameSync(draft, file);
    }
    catch { }
}
