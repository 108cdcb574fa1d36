import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import { expect, test } from "vitest";
import { readConfig } from "../../../src/commands/files/config.js";
import { withServer } from "../../../src/commands/serve/serve.js";
import { runInit } from "../../../src/commands/setup/run-init.js";
import { project } from "../../support/project.js";

const SERVER = `const server = require("http").createServer((request, response) => {
  if (request.url === "/die") { console.error("Out of coffee"); process.exit(3); }
  response.end(String(process.pid));
}).listen(process.argv[2], "127.0.0.1", () => console.log("Local: http://127.0.0.1:" + server.address().port + "/"));`;

const contextIn = (cwd) => ({
  cwd,
  signal: new AbortController().signal,
  progress() {},
  config: () => readConfig(cwd),
});
const pidAt = async ({ target }) => (await fetch(target)).text();

test("it starts the server, reuses one that is up, and stops all that it started, also after a failure", async () => {
  const [context, port] = [contextIn(project({ "s.cjs": SERVER })), await getPort()];
  const input = { target: `http://127.0.0.1:${port}`, serve: `node s.cjs ${port} & wait` };
  const running = withServer(input, context, async () => {
    expect(await withServer({ ...input, serve: "exit 1" }, context, pidAt)).toBe(await pidAt(input));
    throw new Error("the run failed");
  });
  await expect(running).rejects.toThrow("the run failed");
  await expect(pidAt(input)).rejects.toThrow();
}, 60_000);

test("a server that dies gives its last lines, before or during the run", async () => {
  const context = contextIn(project({ "s.cjs": SERVER }));
  await expect(withServer({ serve: "echo No such module; exit 2" }, context, pidAt)).rejects.toThrow(
    /exited with 2.*No such module/,
  );
  const reason = await withServer({ serve: "node s.cjs 0" }, context, async ({ target }, { signal }) => {
    await Promise.all([once(signal, "abort"), fetch(`${target}die`).catch(() => {})]);
    return signal.reason.message;
  });
  expect(reason).toMatch(/exited with 3 during the run.*Out of coffee/);
}, 60_000);

test("a config's command needs consent, which init gives only to a command of its own", async () => {
  const config = JSON.stringify({ serve: "node s.cjs 0" });
  const context = contextIn(project({ "s.cjs": SERVER, "proofwalk.config.json": config }));
  await runInit({}, context);
  await expect(withServer({}, context, pidAt)).rejects.toThrow(/needs your consent/);
  await runInit({ serve: "node s.cjs 0" }, context);
  expect(await withServer({}, context, pidAt)).toMatch(/^\d+$/);
}, 60_000);

test.each(["app:Terminal", "http://localhost/{{TOKEN}}", "@shop"])(
  "a config cannot name the target %s",
  async (target) => {
    const context = contextIn(project({ "proofwalk.config.json": JSON.stringify({ target }) }));
    await expect(withServer({}, context, pidAt)).rejects.toThrow(/must be an address/);
  },
);

const scripts = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });

test.each([
  [scripts({ dev: "vite" }), "http://localhost:5173", "npm run dev"],
  [
    { ...scripts({ dev: "vite" }), "vite.config.ts": "({ server: { port: 4000 } })", "pnpm-lock.yaml": "" },
    "http://localhost:4000",
    "pnpm run dev",
  ],
  [{ ...scripts({ dev: "vite" }), "vite.config.ts": "({ server: { port: env.PORT } })" }, undefined, "npm run dev"],
  [scripts({ dev: "next dev -p 3100", start: "next start" }), "http://localhost:3100", "npm run dev"],
  [scripts({ start: "ng serve" }), "http://localhost:4200", "npm run start"],
  [{ "public/index.html": "" }, "./public/", undefined],
])("init reads %j", async (files, target, serve) => {
  const context = contextIn(project(files));
  await runInit({}, context);
  const config = await context.config();
  expect([config.target, config.serve]).toEqual([target, serve]);
});

test("init keeps what is there, and changes nothing the second time", async () => {
  const cwd = project({
    ...scripts({ dev: "vite" }),
    ".gitignore": "dist",
    "proofwalk.config.json": '{\n  // Ours.\n  "target": "localhost:9"\n}',
  });
  await runInit({ workflow: true }, contextIn(cwd));
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  expect(read(".gitignore")).toBe("dist\n/runs/\n");
  expect(read("proofwalk.config.json")).toMatch(/Ours.*localhost:9.*npm run dev/s);
  const { files } = await runInit({ workflow: true }, contextIn(cwd));
  expect(files.map(({ change }) => change)).toEqual(["unchanged", "unchanged", "kept"]);
  await expect(runInit({}, contextIn(project({})))).rejects.toThrow(/no dev, start or serve script/);
});
