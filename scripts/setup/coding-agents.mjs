// The real Claude Code and Codex, which the tests run against loopback stand-ins.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { npm } from "./shell.mjs";

const AGENTS = { "@anthropic-ai/claude-code": "2.1.358", "@openai/codex": "0.177.4" };

export function codingAgentsFromNpm() {
  const folder = resolve("node_modules/.cache/proofwalk-agents");
  if (existsSync(`${folder}/node_modules/.package-lock.json`)) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/package.json`, JSON.stringify({ private: true, dependencies: AGENTS }));
  const quiet = ["--silent", "--no-audit", "--no-fund", "--no-update-notifier"];
  if (npm(["install", "--ignore-scripts", ...quiet], { cwd: folder })) return;
  console.error("Claude Code and Codex could not be installed, so the tests that need them will be skipped.");
}
