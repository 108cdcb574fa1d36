import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Action } from "../../core/action.js";
import { usageError } from "../../core/errors.js";
import { sampleFile } from "../../core/sample-files.js";
import { quote } from "../../core/text.js";
import { readJsonFile } from "../files/json-file.js";

/**
 * Makes the files that steps name absolute, looking in each of `folders`, since a session may run elsewhere.
 * A missing one is an error here, before any step is performed.
 */
export function prepareSteps(actions: readonly Action[], folders: readonly string[]): Promise<Action[]> {
  return Promise.all(
    actions.map(async (action, index) => {
      const locate = (file: string): string => {
        const found = folders.map((folder) => resolve(folder, file)).find((path) => existsSync(path));
        if (found) return found;
        const step = actions.length > 1 ? `step ${index + 1}` : action.verb;
        throw usageError(`${step}: there is no file ${quote(file, 300)}. Check the path.`);
      };
      if (action.verb === "upload")
        return { ...action, files: action.files.map((file) => (sampleFile(file) ? file : locate(file))) };
      if (action.verb === "app" && action.op === "install" && action.id) return { ...action, id: locate(action.id) };
      if (action.verb !== "push" || action.payload.trimStart().startsWith("{")) return action;
      return { ...action, payload: JSON.stringify(await readJsonFile(locate(action.payload))) };
    }),
  );
}
