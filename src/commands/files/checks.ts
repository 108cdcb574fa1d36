// The checks that a command runs: the built-in ones, those that the config adds, and the config's thresholds.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Check, CheckSet } from "../../checks/registry.js";
import { messageOf, usageError } from "../../core/errors.js";
import { oneLine, quote } from "../../core/text.js";
import type { Thresholds } from "../../heuristics/thresholds.js";
import { consentsTo } from "./consent.js";

interface ChecksCaller {
  config(): Promise<{
    folder?: string;
    checks?: string[];
    thresholds?: Partial<Thresholds>;
    ignore: { kind?: string }[];
  }>;
  confirm?: (question: string) => Promise<boolean>;
  progress?: (line: string) => void;
}

/** For a machine with no terminal, such as CI, whose owner trusts the repository. */
const ALLOW = "PROOFWALK_ALLOW_CHECKS";

async function importChecks(file: string): Promise<Check[]> {
  const { userChecksIn } = await import("../../checks/user-checks.js");
  try {
    // A server that lives long must see an edit of the file.
    const module = await import(`${pathToFileURL(file).href}?changed=${Math.floor(statSync(file).mtimeMs)}`);
    return userChecksIn(module.default);
  } catch (error) {
    throw usageError(`The config's check ${file} cannot be loaded: ${oneLine(messageOf(error), 400)}`);
  }
}

/** A file of checks is code, so it is loaded only with the user's consent. Without that, the report says so. */
export async function loadChecks(caller: ChecksCaller): Promise<CheckSet> {
  const [config, { BUILT_IN }] = await Promise.all([caller.config(), import("../../checks/registry.js")]);
  const { folder = "", checks: files = [], ignore } = config;
  const checks = [...BUILT_IN.checks];
  const unloaded: string[] = [];
  for (const file of files) {
    if (process.env[ALLOW] !== "1" && !(await consentsTo(file, folder, caller))) unloaded.push(file);
    else
      for (const check of await importChecks(resolve(folder, file))) {
        if (checks.some(({ kind }) => kind === check.kind))
          throw usageError(
            `The config's check ${file} has the kind ${check.kind}, which another check has. Give it its own.`,
          );
        checks.push(check);
      }
  }
  if (unloaded.length > 0) {
    const why = `${unloaded.map((file) => quote(file)).join(", ")} was not loaded. To agree to it, run explore once on a terminal, or set ${ALLOW}=1`;
    caller.progress?.(`The config's check ${why}.`);
    checks.push((await import("../../checks/user-checks.js")).notLoaded(why));
  }
  const set = { checks, thresholds: { ...BUILT_IN.thresholds, ...config.thresholds } };
  if (unloaded.length === 0)
    for (const { kind } of ignore) if (kind) await requireKind(kind, "The config's ignore", set);
  return set;
}

/** `where` is the flag or the key that gave it. */
export async function requireKind(kind: string, where: string, checks?: CheckSet): Promise<void> {
  const { BUILT_IN } = await import("../../checks/registry.js");
  const kinds = (checks ?? BUILT_IN).checks.map((check) => check.kind);
  if (!kinds.includes(kind))
    throw usageError(`${where}: there is no kind ${quote(kind)}. Choose from ${kinds.join(", ")}.`);
}
