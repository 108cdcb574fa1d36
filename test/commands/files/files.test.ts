import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { readConfig } from "../../../src/commands/files/config.js";
import { readJourney } from "../../../src/commands/files/journey.js";
import { scratch } from "../../support/scratch.js";

function folderWith(files: Record<string, string | Buffer>): string {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const caller = (cwd: string) => ({ cwd, variables: async () => () => undefined });
const journey = (content: string | Buffer) => readJourney("j.json", caller(folderWith({ "j.json": content })));
const config = (content: string | Buffer) => readConfig(folderWith({ "proofwalk.config.json": content }));

describe.each<[string, (text: string) => string | Buffer]>([
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["comments", (text) => `// why\n${text.replace("{", "{ /* what */")} // end`],
  ["trailing commas", (text) => text.replace(/\n\s*[\]}]/g, ",$&")],
])("saved with %s", (_, saved) => {
  const text = (value: object) => saved(JSON.stringify(value, null, 2));

  it("a journey reads the same", async () => {
    expect(await journey(text({ target: "http://localhost:1/a//b", steps: ["type:blå /* 你好 */"] }))).toEqual({
      target: "http://localhost:1/a//b",
      steps: [{ verb: "type", text: "blå /* 你好 */" }],
    });
  });

  it("the config reads the same", async () => {
    const value = { model: "local:qwen", ignore: [{ kind: "overlap", reason: "på vilje" }] };
    expect(await config(text(value))).toEqual({ ...value, folder: expect.any(String) });
  });
});

it.each([
  ['{"steps": ["back", {"verb": "set", "target": "A"}]}', /j.json: step 2 \(set\): "value" is missing/],
  ['{"url": "localhost:3000", "steps": ["back"]}', /unknown field "url". It takes .*target/],
  ['{"step": []}', /unknown field "step". Did you mean "steps"/],
  ['{"steps": "back"}', /"steps" must be a list/],
  ['{"steps": [], "conditions": {"viewport": {"width": 1, "height": 500}}}', /"conditions.viewport.width" must be/],
  ['{"steps": ["back", "upload:none.png"]}', /step 2: there is no file "none.png"/],
  ['{"schema_version": 3, "plan": []}', /schema_version 3.*Upgrade/],
  ['{\n"steps": ["back" "back"]}', /comma expected at line 2, column 18/],
  ['{"steps": [{"press": "A",\n "press": "B"}]}', /"press" twice.*line 2/],
  ["", /is empty/],
  [Buffer.from('{"steps":\r\n["type:blå"]}', "latin1"), /at line 2. Save it as UTF-8/],
  [Buffer.from('{"steps": ["back"]}', "utf16le"), /byte order mark.*Save it as UTF-8/],
  [Buffer.from('\ufeff{"steps": ["type:\ud800"]}', "utf16le"), /Save it as UTF-8/],
  [`{"steps": ${"[".repeat(100_000)}`, /nested more than 100 deep/],
  [`{"steps": ["type:${"x".repeat(5_000_000)}"]}`, /over the limit of 5 MB/],
])("wrong journey %# is a usage error that names the place", async (content, message) => {
  await expect(journey(content)).rejects.toMatchObject({ exit: 64, message: expect.stringMatching(message) });
});

it.each([
  ['{"modle": "gemini"}', /Did you mean "model"/],
  ['{"ignore": [{"kind": "overlap"}]}', /"ignore\[0\].reason" is missing/],
  ['{"ignore": [{"reason": "all"}]}', /needs an id, kind, selector or url/],
])("explains the config %s", (content, message) => expect(config(content)).rejects.toThrow(message));

it("keeps a replacement character that a journey really holds, as a garbled label does", async () => {
  expect((await journey('{"steps": ["type:bl\ufffd"]}')).steps).toEqual([{ verb: "type", text: "bl\ufffd" }]);
});

it("looks for a journey's paths beside it", async () => {
  const steps = JSON.stringify({ target: "page.html", steps: ["upload:a.txt"] });
  const folder = folderWith({ "in/j.json": steps, "in/page.html": "", "in/a.txt": "" });
  expect(await readJourney("in/j.json", caller(folder))).toEqual({
    target: pathToFileURL(join(folder, "in/page.html")).href,
    steps: [{ verb: "upload", files: [join(folder, "in/a.txt")] }],
  });
});

it("finds the config above the folder, but not above the repository", async () => {
  const folder = folderWith({ "proofwalk.config.json": '{"model":"local"}', "a/b/x": "", "repo/.git": "" });
  expect((await readConfig(join(folder, "a/b"))).model).toBe("local");
  expect((await readConfig(join(folder, "repo"))).model).toBeUndefined();
});
