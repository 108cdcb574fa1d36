import { execFileSync } from "node:child_process";
import { expect, vi } from "vitest";

function running(): { pid: number; parent: number }[] {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** A process and everything that it has started, as they are now. */
export function familyOf(pid: number): number[] {
  const all = running();
  const family = [pid];
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member).map((each) => each.pid));
  return family;
}

/** Waits, with room for a slow machine, until `check` no longer throws. */
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

export const untilGone = (pids: number[]) =>
  eventually(() => expect(running().filter(({ pid }) => pids.includes(pid))).toEqual([]));
