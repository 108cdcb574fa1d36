// The CPU time and the memory of a process with all that it has started, read from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_A_SECOND = 100;

function read(file) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    // The process has ended.
    return "";
  }
}

function familyOf(root) {
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid: Number(pid), stat: read(`/proc/${pid}/stat`).split(") ").at(-1).split(" ").map(Number) }));
  const family = all.filter(({ pid }) => pid === root);
  for (const { pid } of family) family.push(...all.filter(({ stat }) => stat[1] === pid));
  return family;
}

/** Samples once a second until `stop`. Memory is the proportional set size, which counts shared pages once. */
export function watchUsage(root) {
  const usage = { cpuSeconds: 0, peakMb: 0 };
  const sample = () => {
    const family = familyOf(root);
    const ticks = family.flatMap(({ stat }) => stat.slice(11, 15)).reduce((sum, each) => sum + each, 0);
    const sizes = family.map(({ pid }) => Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0));
    usage.cpuSeconds = Math.max(usage.cpuSeconds, ticks / TICKS_A_SECOND);
    usage.peakMb = Math.max(usage.peakMb, sizes.reduce((sum, size) => sum + size, 0) / 1024);
  };
  const timer = process.platform === "linux" ? setInterval(sample, 1000) : undefined;
  return {
    stop() {
      clearInterval(timer);
      return usage;
    },
  };
}
