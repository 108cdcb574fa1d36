// Runs the shell steps of action.yml as a runner would, against a stand-in for GitHub's API.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../../support/project.js";

const action = parse(readFileSync("action.yml", "utf8"));
const zips = new Map();
const fromMain = { head_branch: "main", repository_id: 1, head_repository_id: 1 };
const forks = { id: 99, workflow_run: { ...fromMain, head_repository_id: 2 } };
const comments = [{ id: 1, body: "<!-- proofwalk:proofwalk --> a stranger's", user: { type: "User", login: "eve" } }];

const api = createServer(async (request, response) => {
  const send = (status, body) =>
    response.writeHead(status).end(body instanceof Uint8Array ? body : JSON.stringify(body));
  const call = `${request.method} ${request.url.replace("/repos/acme/shop/", "").replace(/\?.*/, "")}`;
  const id = Number(/\d+/.exec(call));
  if (request.headers.authorization !== "Bearer the-token") return send(403, {});
  if (call === "GET actions/artifacts")
    return send(200, { artifacts: [forks, ...[...zips.keys()].map((id) => ({ id, workflow_run: fromMain }))] });
  if (call === `GET actions/artifacts/${id}/zip` && zips.has(id)) return send(200, zips.get(id));
  if (call === "GET issues/7/comments") return send(200, comments);
  if (request.method === "GET") return send(404, {});
  const { body } = JSON.parse(await text(request));
  if (call === "POST issues/7/comments")
    return send(201, comments.push({ id: comments.length + 1, body, user: { type: "Bot" } }));
  return call === `PATCH issues/comments/${id}` ? send(200, Object.assign(comments[id - 1], { body })) : send(404, {});
}).listen(0, "127.0.0.1");
await once(api, "listening");
afterAll(() => api.close());

const PULL = { pull_request: { number: 7, base: { ref: "main", sha: "abc" } } };
const page = (more) =>
  `<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1>\n<p style="color:#ccc">Old hint</p>\n${more}\n</html>`;
const workspace = project({ ".git/HEAD": "", "web/index.html": page("") });

async function job(event, given = {}) {
  const temp = project({ "event.json": JSON.stringify(event), output: "", summary: "" });
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default ?? ""]);
  const usual = { token: "the-token", target: "./", args: "--max-steps=0\n--no-confirm", "working-directory": "web" };
  const inputs = { ...Object.fromEntries(defaults), ...usual, ...given };
  const read = (file) => readFileSync(join(temp, file), "utf8");
  const output = (name) => new RegExp(`^${name}=(.*)`, "m").exec(read("output"))?.[1] ?? "";
  const evaluate = (_, path) =>
    path.startsWith("inputs.")
      ? inputs[path.slice(7)]
      : path.startsWith("steps.")
        ? output(path.split(".").at(-1))
        : (event.pull_request?.base.sha ?? "");
  const fill = (value) => value.replace(/\$\{\{ (\S+) \}\}/g, evaluate);
  const runner = {
    GITHUB_ACTION_PATH: resolve("."),
    GITHUB_API_URL: `http://127.0.0.1:${api.address().port}`,
    GITHUB_SERVER_URL: "https://github.example",
    GITHUB_SHA: "def",
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    RUNNER_TEMP: temp,
  };
  let [log, exit] = ["", 0];
  for (const step of action.runs.steps.filter(({ run }) => run)) {
    expect(step.run).not.toContain("${{");
    const env = {
      ...runner,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)])),
    };
    const cwd = join(workspace, fill(step["working-directory"] ?? "."));
    const result = await execa("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env, reject: false, all: true });
    [log, exit] = [`${log}${result.all}\n`, result.exitCode];
    if (exit !== 0) break;
  }
  return { log, exit, summary: read("summary"), folder: output("folder") };
}

test("a pull request gets what it broke, on its line and in one comment", async () => {
  const base = await job({});
  expect([base.exit, comments.length], base.log).toEqual([0, 1]);
  zips.set(5, zipSync({ "report.json": readFileSync(join(base.folder, "report.json")) }));

  project({ "web/index.html": page('<p id="sum">@eve %0A::error::x Total: [object Object]</p>') }, workspace);
  const { exit, log, summary, folder } = await job(PULL);
  expect(exit, log).toBe(2);
  expect(log.match(/^::(error|warning|notice).*/gm)).toEqual([
    expect.stringMatching(/^::\w+ file=web\/index.html,line=3,.*%250A/),
  ]);
  expect(summary).toContain("1 new, 1 known");
  expect(comments[1].body).toMatch(/## proofwalk: 1 new finding \(1 \w+\), 1 known/);
  expect(comments[1].body).toContain("[`index.html:3`](https://github.example/acme/shop/blob/def/web/index.html#L3)");
  expect(comments[1].body.replace(/`.*?`/g, "")).not.toContain("@eve");
  const [{ results }] = JSON.parse(readFileSync(join(folder, "proofwalk.sarif"), "utf8")).runs;
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "web/index.html" },
    region: { startLine: 3 },
  });

  const broken = await job(PULL, { target: "", serve: "echo No database; exit 3" });
  expect([broken.exit, broken.log]).toEqual([1, expect.stringContaining("No database")]);
  expect(comments.map(({ body }) => /stranger|Nothing was checked/.exec(body)?.[0])).toEqual([
    "stranger",
    "Nothing was checked",
  ]);
}, 240_000);

test("a token that may not comment gives a warning, and the summary stays", async () => {
  const { log, summary } = await job(PULL, { token: "read-only", target: "", serve: "exit 3" });
  expect(log).toMatch(/::warning::Every finding counts as new.*403.*::warning::The comment could not be written/s);
  expect(summary).toContain("Nothing was checked");
}, 120_000);
