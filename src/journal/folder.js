import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, EXIT, messageOf, ProofwalkError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
export const JOURNAL_FILE = "journal.jsonl";
export const BASELINE_FILE = "baseline.json";
const RUN_FILES = [JOURNAL_FILE, "report.json", "report.md", "report.html"];
export const RUN_FOLDERS = ["screenshots", "screens", "findings"];
const CAUSES = {
    ENOSPC: "the disk is full",
    EDQUOT: "the disk quota is used up",
    EFBIG: "a file has reached the size limit",
    EACCES: "permission is denied",
    EPERM: "permission is denied",
    EROFS: "the file system is read-only",
    ENOTDIR: "a file is in the way",
    EEXIST: "a file is in the way",
    ENOENT: "no folder can be made there",
};
export function isDiskFull(error) {
    if (["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? ""))
        return true;
    return error instanceof Error && isDiskFull(error.cause);
}
export function cannotWrite(folder, error) {
    if (error instanceof ProofwalkError)
        return error;
    const cause = CAUSES[codeOf(error) ?? ""] ?? oneLine(messageOf(error));
    const remedy = isDiskFull(error) ? "Free some space, or choose" : "Choose";
    return new ProofwalkError(`Cannot write to ${folder}: ${cause}. ${remedy} another folder with --out.`, EXIT.error, {
        cause: error,
    });
}
/** Node's recursive mkdir never returns under /proc, where a missing parent cannot be made. */
function makeFolder(folder) {
    if (!existsSync(dirname(folder)) && dirname(folder) !== folder)
        makeFolder(dirname(folder));
    try {
        mkdirSync(folder);
    }
    catch (error) {
        if (codeOf(error) !== "EEXIST" || !statSync(folder).isDirectory())
            throw error;
    }
}
/** Creating the journal is the lock: of two runs that want one folder, one succeeds. */
function tryClaim(folder) {
    try {
        makeFolder(folder);
    }
    catch (error) {
        throw cannotWrite(folder, error);
    }
    if ([...RUN_FILES, ...RUN_FOLDERS].some((name) => existsSync(join(folder, name))))
        return false;
    try {
        writeFileSync(join(folder, JOURNAL_FILE), "", { flag: "wx" });
        for (const name of RUN_FOLDERS)
            mkdirSync(join(folder, name));
        return true;
    }
    catch (error) {
        if (codeOf(error) === "EEXIST")
            return false;
        throw cannotWrite(folder, error);
    }
}
/** Takes a folder for a new run. It may exist, but may hold nothing that a run would overwrite. */
export function claimFolder(folder) {
    if (tryClaim(folder))
        return folder;
    throw new ProofwalkError(`${folder} already holds a run, which is never overwritten. Choose another with --out.`);
}
/** Takes `<parent>/run-<timestamp>`, with a number added if another run began in the same second. */
export function claimNewFolder(parent, now = new Date()) {
    const stamp = now.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
    for (let attempt = 1;; attempt++) {
        const folder = join(parent, `run-${stamp}${attempt > 1 ? `-${attempt}` : ""}`);
        if (tryClaim(folder))
            return folder;
    }
}
