import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, linkSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:net";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { codeOf } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { type HelperInfo, helperFile, readHelperFile, removeHelperFile } from "./helper-file.js";

/** The shortest limit that a system puts on the path of a socket. */
const MAX_SOCKET_PATH = 100;
/** Leaves room for the scratch folder's name and the socket's. */
const MAX_TMPDIR_PATH = 70;

/** A named pipe where paths have backslashes; else a socket in a folder that only its owner can enter. */
function newAddress(): { address: string; scratch?: string } {
  if (sep === "\\") return { address: `\\\\.\\pipe\\proofwalk-${randomBytes(16).toString("hex")}` };
  const file = `${process.pid}.sock`;
  const address = homePath("sessions", file);
  if (Buffer.byteLength(address) <= MAX_SOCKET_PATH) return { address };
  const scratch = mkdtempSync(join(Buffer.byteLength(tmpdir()) < MAX_TMPDIR_PATH ? tmpdir() : "/tmp", "proofwalk-"));
  return { address: join(scratch, file), scratch };
}

/** Creates the helper's file atomically, and only if there is none. A link, unlike a rename, never overwrites. */
function publish(name: string, info: HelperInfo): boolean {
  const draft = `${helperFile(name)}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(info), { mode: 0o600 });
  try {
    linkSync(draft, helperFile(name));
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" || readHelperFile(name)) return false;
    // This file system has no links.
    renameSync(draft, helperFile(name));
    return true;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Makes a server the helper of a session, until the process ends. Undefined if another got there first. */
export async function listenAs(name: string, server: Server): Promise<HelperInfo | undefined> {
  mkdirSync(homePath("sessions"), { recursive: true, mode: 0o700 });
  chmodSync(homePath("sessions"), 0o700);
  const { address, scratch } = newAddress();
  const isFile = address.endsWith(".sock");
  const info: HelperInfo = { schema_version: 1, pid: process.pid, address, token: randomBytes(24).toString("hex") };
  if (isFile) rmSync(address, { force: true });
  await once(server.listen(address), "listening");
  if (isFile) chmodSync(address, 0o600);
  process.once("exit", () => {
    removeHelperFile(name, info);
    if (isFile) rmSync(scratch ?? address, { recursive: true, force: true });
  });
  return publish(name, info) ? info : undefined;
}
