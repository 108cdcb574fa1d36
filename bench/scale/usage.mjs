// Loaded into the measured process. The browser is another process, so these figures are the harness's own.
import { writeFileSync } from "node:fs";

/** The CPU time in ms that had been used when each step was announced. */
const cpuAtStep = [];
const write = process.stderr.write.bind(process.stderr);
process.stderr.write = (text, ...rest) => {
  const { user, system } = process.cpuUsage();
  if (/^Step \d/.test(text)) cpuAtStep.push((user + system) / 1000);
  return write(text, ...rest);
};

process.on("exit", () =>
  writeFileSync(process.env.USAGE_FILE, JSON.stringify({ ...process.resourceUsage(), cpuAtStep })),
);
