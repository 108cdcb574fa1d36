import { closeSync, openSync, writeSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { messageOf, ProofwalkError } from "../core/errors.js";
/** Links are left out, so that a bundle holds nothing from outside the folder. */
async function filesIn(folder, inside = "") {
    const entries = await readdir(join(folder, inside), { withFileTypes: true });
    const found = await Promise.all(entries.map((entry) => {
        const path = `${inside}${entry.name}`;
        return entry.isDirectory() ? filesIn(folder, `${path}/`) : entry.isFile() ? [path] : [];
    }));
    return found.flat().sort();
}
/** Bundles a run folder, one file in memory at a time. */
export async function zipRun(folder, out) {
    const files = (await filesIn(folder)).filter((file) => resolve(folder, file) !== resolve(out));
    let handle;
    try {
        const target = openSync(out, "w");
        handle = target;
        const zip = new Zip((error, chunk) => {
            if (error)
                throw error;
            writeSync(target, chunk);
        });
        for (const file of files) {
            const name = `${basename(resolve(folder))}/${file}`;
            const entry = file.endsWith(".png") ? new ZipPassThrough(name) : new ZipDeflate(name);
            zip.add(entry);
            entry.push(await readFile(join(folder, file)), true);
        }
        zip.end();
    }
    catch (error) {
        throw new ProofwalkError(`Cannot write ${out} (${messageOf(error)}). Name another file.`);
    }
    finally {
        if (handle !== undefined)
            closeSync(handle);
    }
}
