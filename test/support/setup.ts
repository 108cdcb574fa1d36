import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

fc.configureGlobal({ seed: 20261225, numRuns: 100 });

// No test may touch the state, keys or model choice of whoever runs it.
const home = mkdtempSync(join(tmpdir(), "pw-home-"));
for (const name of Object.keys(process.env)) {
  if (/^(PROOFWALK_(?!BROWSER)|OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_)/.test(name)) delete process.env[name];
}
process.env.PROOFWALK_HOME = home;

// Unit test files share a process, so each one leaves the clock, the globals and the environment as it found them.
const environment = { ...process.env };
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
  Object.assign(process.env, environment);
  rmSync(home, { recursive: true, force: true });
});
