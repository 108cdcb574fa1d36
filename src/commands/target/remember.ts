import { homePath } from "../../core/paths.js";
import { writeHomeFile } from "../../journal/home-file.js";
import { readFolders } from "./remembered.js";

/** Kept apart from the reading, which is on the quick path to a session. */
export function rememberTarget(folder: string, target: string | undefined): void {
  writeHomeFile(homePath("use.json"), { schema_version: 1, folders: { ...readFolders(), [folder]: target } });
}
