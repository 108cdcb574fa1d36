import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { VERDICT_EXIT } from "../../../src/core/outcome.js";
import proofwalk from "../../../src/entry/index.js";
import { scratch } from "../../support/scratch.js";

const install = async (cwd: string, agents = "claude,codex,cursor") =>
  (await proofwalk.skillInstall({ agents: [agents] }, { cwd })).data.files.map(({ change }) => change);

it("the skill keeps to the format's limits, and covers every verdict", () => {
  const skill = readFileSync("skills/proofwalk/SKILL.md", "utf8");
  expect(skill).toMatch(/^---\nname: proofwalk\ndescription: .{50,1024}\n---\n/);
  expect(skill.length).toBeLessThan(15_000);
  for (const verdict of Object.keys(VERDICT_EXIT)) expect(skill).toContain(`\`${verdict}\``);
});

it("installs repeatably, replaces its own text, and keeps the user's", async () => {
  const cwd = scratch();
  const [agents, skill] = [join(cwd, "AGENTS.md"), join(cwd, ".claude/skills/proofwalk/SKILL.md")];
  writeFileSync(agents, "# Blåbær $&\r\nOur rules.");
  expect(await install(cwd)).toEqual([...Array(4).fill("written"), "updated"]);
  expect(readFileSync(join(skill, "../references/visual.md"), "utf8")).toContain("proofwalk review");
  expect(readFileSync(skill, "utf8")).toMatch(/^---\nname: proofwalk\n/);
  for (const file of [agents, skill]) appendFileSync(file, "Ours too.");
  const both = () => [agents, skill].map((file) => readFileSync(file, "utf8"));
  const before = both();
  expect(before[0]).toMatch(/^# Blåbær \$&\r\nOur rules\.\r\n\r\n<!-- proofwalk:begin.*Ours too\.$/s);
  expect(await install(cwd)).toEqual(Array(5).fill("unchanged"));

  for (const file of [agents, skill]) writeFileSync(file, readFileSync(file, "utf8").replace("## ", "## Older "));
  expect(await install(cwd)).toEqual(["updated", ...Array(3).fill("unchanged"), "updated"]);
  expect(both()).toEqual(before);
});

it("loses nothing after a stray mark, or in UTF-16", async () => {
  const cwd = scratch();
  const own = "\ufeff<!-- proofwalk:begin -->\n你好\n";
  writeFileSync(join(cwd, "AGENTS.md"), own, "utf16le");
  await install(cwd, "codex");
  await install(cwd, "codex");
  const text = readFileSync(join(cwd, "AGENTS.md"), "utf16le");
  expect([text.startsWith(own), text.split("## Checking").length]).toEqual([true, 2]);
});

it("writes nothing when an agent is unknown", async () => {
  const cwd = scratch();
  await expect(install(cwd, "claude,emacs")).rejects.toThrow(/no agent "emacs"/);
  expect(existsSync(join(cwd, ".claude"))).toBe(false);
});
