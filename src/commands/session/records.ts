import { readdirSync, readFileSync, rmSync } from "node:fs";
import { EXIT, ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import { oneLine, quote } from "../../core/text.js";
import { writeHomeFile } from "../../journal/home-file.js";
import type { OpenInput } from "../target/flags.js";

/** All that it takes to open a session again, after its helper has gone. */
export interface SessionRecord {
  schema_version: 1;
  name: string;
  /** With `{{NAME}}` left in place. */
  target: string;
  flags: OpenInput;
  /** What the paths in `flags` are relative to. */
  cwd: string;
  /** Its run folder. */
  folder: string;
  mission?: string;
  /** When a new screen is checked: after each command, once commands have paused, or only when asked. */
  checks: "each" | "paused" | "asked";
  /** Set for a mission: the input of the `explore` that it runs. */
  explore?: object;
  /** A closed session is kept for its report. */
  closed?: boolean;
}

const fileOf = (name: string): string => homePath("sessions", `${encodeURIComponent(name)}.json`);

export function readSession(name: string): SessionRecord | undefined {
  let record: SessionRecord | null;
  try {
    record = JSON.parse(readFileSync(fileOf(name), "utf8"));
  } catch {
    return undefined;
  }
  if ((record?.schema_version ?? 1) > 1) {
    throw new ProofwalkError(`Session ${quote(name)} was opened by a newer proofwalk. Upgrade, or use another name.`);
  }
  return typeof record?.target === "string" ? record : undefined;
}

export function writeSession(record: SessionRecord): void {
  writeHomeFile(fileOf(record.name), record);
}

export function forgetSession(name: string): void {
  rmSync(fileOf(name), { force: true });
}

export function openSessions(): SessionRecord[] {
  let files: string[];
  try {
    files = readdirSync(homePath("sessions"));
  } catch {
    return [];
  }
  const names = files.filter((file) => file.endsWith(".json")).map((file) => decodeURIComponent(file.slice(0, -5)));
  return names.flatMap((name) => readSession(name) ?? []).filter((record) => !record.closed);
}

export function noSuchSession(name: string): ProofwalkError {
  const others = openSessions().map((record) => `@${record.name}`);
  const advice = `Open it with \`proofwalk session open TARGET --as ${oneLine(name, 40)}\``;
  const message = `There is no open session ${quote(name, 40)}. ${advice}${others.length > 0 ? `, or use ${others.join(", ")}` : ""}.`;
  return new ProofwalkError(message, EXIT.error);
}

export function requireSession(name: string): SessionRecord {
  const record = readSession(name);
  if (!record || record.closed) throw noSuchSession(name);
  return record;
}
