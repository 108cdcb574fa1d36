import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, ProofwalkError } from "../core/errors.js";
import { refuseNewer } from "../journal/read.js";
export const screenFile = (id) => `screens/${id}.json`;
export async function readScreen(folder, id) {
    const file = join(folder, screenFile(id));
    const screen = await readFile(file, "utf8")
        .then(JSON.parse)
        .catch((error) => {
        throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
    });
    refuseNewer(screen, file);
    return screen;
}
