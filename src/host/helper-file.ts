// On the quick path to a session, so it imports nothing heavy.
import { readFileSync, rmSync } from "node:fs";
import { homePath } from "../core/paths.js";

/** How to reach a session's helper. Only its owner can read the file, and so know the token. */
export interface HelperInfo {
  schema_version: 1;
  pid: number;
  address: string;
  token: string;
}

export const helperFile = (name: string): string => homePath("sessions", `${encodeURIComponent(name)}.helper`);

export function readHelperFile(name: string): HelperInfo | undefined {
  try {
    const info = JSON.parse(readFileSync(helperFile(name), "utf8"));
    return typeof info.address === "string" ? info : undefined;
  } catch {
    return undefined;
  }
}

/** Removes a helper's file, unless another helper has replaced it. */
export function removeHelperFile(name: string, info: HelperInfo | undefined): void {
  if (readHelperFile(name)?.token === info?.token) rmSync(helperFile(name), { force: true });
}

/** Identifies a build. The helper's entry point imports chunks by content hash, so its text changes when any does. */
export const buildOf = (program: string): string => readFileSync(program, "utf8");
