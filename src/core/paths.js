import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
const require = createRequire(import.meta.url);
/** A file that ships with proofwalk, such as `packageFile("prompts", "critic.md")`. */
export function packageFile(...parts) {
    return join(dirname(require.resolve("proofwalk/package.json")), ...parts);
}
/** A place for state that lives outside the user's project: sessions, profiles, refs and caches. */
export function homePath(...parts) {
    return resolve(process.env.PROOFWALK_HOME || join(homedir(), ".proofwalk"), ...parts);
}
export function packageVersion() {
    return require("proofwalk/package.json").version;
}
