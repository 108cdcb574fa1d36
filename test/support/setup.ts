import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 20261225, numRuns: 100 });

// No test may touch the state, keys or model choice of whoever runs it.
const home = mkdtempSync(join(tmpdir(), "pw-home-"));
for (const name of Object.keys(process.env)) {
  if (/^(PROOFWALK_(?!BROWSER)|OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_)/.test(name)) delete process.env[name];
}
process.env.PROOFWALK_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
