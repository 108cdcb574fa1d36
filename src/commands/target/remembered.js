// On the quick path to a session, so it imports nothing heavy.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
function readFolders() {
    let stored;
    try {
        stored = JSON.parse(readFileSync(homePath("use.json"), "utf8"));
    }
    catch {
        return {};
    }
    if ((stored?.schema_version ?? 1) > 1) {
        throw new ProofwalkError(`${homePath("use.json")} was written by a newer proofwalk. Upgrade, or remove that file.`);
    }
    return stored?.folders ?? {};
}
/** What `use` remembered for this folder, or for the nearest one above it. */
export function rememberedTarget(cwd) {
    const folders = readFolders();
    for (let folder = cwd;; folder = dirname(folder)) {
        const target = folders[folder];
        if (typeof target === "string")
            return { folder, target };
        if (dirname(folder) === folder)
            return undefined;
    }
}
export function rememberTarget(folder, target) {
    const file = homePath("use.json");
    const draft = `${file}.${process.pid}`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify({ schema_version: 1, folders: { ...readFolders(), [folder]: target } }));
    renameSync(draft, file);
}
