// --changed: the files of the working tree that differ from a ref.
import { execa } from "execa";
import { usageError } from "../../core/errors.js";
import { oneLine, quote } from "../../core/text.js";
import { TEST_FILE } from "../../source/imports.js";
import type { Changes } from "../../source/tracker.js";

/** Files other than tests that no screen runs: docs, tool settings, lock files, pictures, and our own runs. */
const NOT_APP_CODE =
  /(^|\/)(\.|node_modules\/)|^runs\/|\.d\.ts$|\.(md|txt|lock|png|jpe?g|gif|webp|svg|ico|log|tgz)$|(^|\/)(LICENSE|package-lock\.json|pnpm-lock\.yaml|proofwalk\.config\.json)$/;

export async function gitChanges(wanted: true | string, cwd: string): Promise<Changes> {
  const git = (...args: string[]) => execa("git", args, { cwd, reject: false, stdin: "ignore" });
  const answer = async (...args: string[]): Promise<string | undefined> => {
    const { failed, stdout } = await git(...args);
    return failed ? undefined : stdout;
  };
  const inside = await git("rev-parse", "--is-inside-work-tree");
  if (inside.failed)
    throw usageError(`--changed needs git and a repository (${oneLine(inside.stderr || inside.shortMessage || "")}).`);
  const pullBase = process.env.GITHUB_BASE_REF;
  const refs =
    wanted === true
      ? [...(pullBase ? [`origin/${pullBase}`] : []), "origin/HEAD", "origin/main", "main", "master", "HEAD"]
      : [wanted];
  for (const ref of refs) {
    const commit = await answer("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
    if (!commit) continue;
    // What the ref has gained since the branch left it is no change of the branch's. A shallow clone cannot tell.
    const base = (await answer("merge-base", commit, "HEAD")) ?? commit;
    const tracked = await answer("diff", "--name-only", "--relative", "--diff-filter=d", "-z", base, "--");
    const untracked = await answer("ls-files", "--others", "--exclude-standard", "-z");
    if (tracked === undefined)
      throw usageError(`git cannot compare the files with ${quote(ref)}. Check it with git diff.`);
    return {
      ref,
      files: `${tracked}\0${untracked ?? ""}`
        .split("\0")
        .filter((file) => file && !TEST_FILE.test(file) && !NOT_APP_CODE.test(file)),
    };
  }
  throw usageError(
    `--changed: ${quote(refs.at(-1) ?? "")} is no commit here. Fetch it, or put the target before --changed.`,
  );
}
