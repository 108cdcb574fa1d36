import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { vi } from "vitest";
import { needs } from "../support/needs.js";
import { scratch } from "../support/scratch.js";

/** Where scripts/setup/coding-agents.mjs puts them. An agent that is installed on this machine is never used. */
const PACKAGES = resolve("node_modules/.cache/proofwalk-agents/node_modules");
const CLAUDE = join(PACKAGES, `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);
const CODEX = join(PACKAGES, "@openai/codex/bin/codex.js");

export const needsAgents = () => needs("Claude Code and Codex from npm", existsSync(CLAUDE) && existsSync(CODEX));

/**
 * Makes the real program the only one on PATH, behind a script that gives it an empty environment, a scratch home, a
 * made-up key and the stand-in's address. The stand-in is its proxy too, so that it can reach nothing else.
 */
export function useAgentProgram(agent: string, url: string): void {
  const [bin, home] = [scratch(), scratch()];
  for (const folder of ["claude", "codex"]) mkdirSync(join(home, folder));
  const key = `test-key-for-${agent}`;
  const shared = `HOME=${home} PATH=${dirname(process.execPath)}:/usr/bin:/bin HTTPS_PROXY=${new URL(url).origin} NO_PROXY=127.0.0.1`;
  const quiet = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_TELEMETRY=1 DISABLE_AUTOUPDATER=1";
  const provider = `{name="stand-in",base_url="${url}",env_key="KEY",wire_api="responses",stream_max_retries=0}`;
  const [name, command] =
    agent === "codex"
      ? [
          "codex",
          `CODEX_HOME=${home}/codex KEY=${key} '${process.execPath}' '${CODEX}' "$@" -c model_provider=s -c 'model_providers.s=${provider}'`,
        ]
      : [
          "claude",
          `CLAUDE_CONFIG_DIR=${home}/claude ANTHROPIC_API_KEY=${key} ANTHROPIC_BASE_URL=${url} ${quiet} '${CLAUDE}' "$@"`,
        ];
  writeFileSync(join(bin, name), `#!/bin/sh\nexec /usr/bin/env -i ${shared} ${command}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", bin);
}
