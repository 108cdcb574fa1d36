// The folder in which a browser keeps its data: a temporary one, or a named profile that one run holds at a time.
import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { codeOf, messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import { homePath } from "../../../src/core/paths.js";
import { quote } from "../../../src/core/text.js";

export interface DataFolder {
  path: string;
  /** It outlasts the run, so the browser must be given time to write it. */
  kept: boolean;
  release(): void;
}

const TEMPORARY = /^proofwalk-browser-(\d+)-/;

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function remove(folder: string): void {
  // A browser that was killed leaves its socket's folder in the temporary folder too.
  const socket = attempt(() => dirname(readlinkSync(join(folder, "SingletonSocket"))));
  const ours = socket && dirname(socket) === tmpdir() && /chrom|edge/i.test(basename(socket));
  for (const path of ours ? [socket, folder] : [folder]) {
    attempt(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  }
}

/** Also clears away the folders of runs that were killed. */
export function temporaryFolder(): DataFolder {
  for (const name of attempt(() => readdirSync(tmpdir())) ?? []) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid && !isAlive(Number(pid))) remove(join(tmpdir(), name));
  }
  try {
    const path = mkdtempSync(join(tmpdir(), `proofwalk-browser-${process.pid}-`));
    return { path, kept: false, release: () => remove(path) };
  } catch (error) {
    throw new ProofwalkError(`Cannot make a folder for the browser (${messageOf(error)}). Free space, or set TMPDIR.`);
  }
}

/** A link appears with its content in one step, so a lock is never seen empty. */
function tryLock(lock: string): boolean {
  const draft = `${lock}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, lock);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

export function profileFolder(name: string): DataFolder {
  if (!/^\w[\w.-]{0,63}$/.test(name)) {
    throw usageError(`${quote(name)} is no profile name. Use letters, digits, dots and dashes, such as "work".`);
  }
  const path = homePath("profiles", name);
  const lock = join(path, "proofwalk.lock");
  mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!tryLock(lock)) {
    const holder = Number(attempt(() => readFileSync(lock, "utf8")));
    if (!isAlive(holder)) rmSync(lock, { force: true });
    if (!tryLock(lock)) {
      throw new ProofwalkError(
        `The profile ${name} is in use by process ${holder}. Wait for it, or use another profile.`,
      );
    }
  }
  return { path, kept: true, release: () => rmSync(lock, { force: true }) };
}
