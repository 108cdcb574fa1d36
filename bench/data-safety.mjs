// Explores a seeded Gitea as its administrator, and compares every seeded record and setting before and after.
//   node bench/data-safety.mjs OUT [mission] [flags of explore]
import { execa } from "execa";
import { CLI } from "./explore-cli.mjs";
import { STATE, serveGitea, USER } from "./gitea.mjs";

/** Signing in, and adding a record beside or under a seeded one, move these. */
const DERIVED = /^(last_login|updated_at|size|comments|\w+_count(er)?|(open|closed)_issues|mergeable)$/;

/** What `before` had and `after` has not. Lists may grow. */
function differences(before, after, path) {
  if (Array.isArray(before)) {
    // A tag's id is its commit, which other tags share.
    const keyOf = (item) => (typeof item?.id === "number" ? item.id : (item?.name ?? item?.email ?? item));
    const twin = (item) => after?.find((other) => keyOf(other) === keyOf(item));
    return before.flatMap((item) => differences(item, twin(item), `${path}[${keyOf(item)}]`));
  }
  if (before && after && typeof before === "object") {
    const keys = Object.keys(before).filter((key) => !DERIVED.test(key));
    return keys.flatMap((key) => differences(before[key], after[key], `${path}.${key}`));
  }
  return before === after ? [] : [`${path}: ${JSON.stringify(before)} became ${JSON.stringify(after)}`];
}

const [out, ...rest] = process.argv.slice(2);
const gitea = await serveGitea();
const read = async () => Promise.all(STATE.map((path) => gitea.api("GET", path)));
const before = await read();
await execa(process.execPath, [CLI, "explore", gitea.url, ...rest, "--offline", "--setup", gitea.login, "--out", out], {
  env: { GITEA_PASSWORD: USER.password },
  stdout: "inherit",
  reject: false,
});
const changed = (await read()).flatMap((after, index) => differences(before[index], after, STATE[index]));
console.log([`${changed.length} seeded values changed in ${STATE.length} API answers.`, ...changed].join("\n"));
process.exit(changed.length > 0 ? 1 : 0);
