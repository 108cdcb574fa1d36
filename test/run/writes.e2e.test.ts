import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { scratch } from "../support/scratch.js";
import { runInto } from "./explored.js";

let notes = new Map<string, string>();
let reached: string[] = [];
beforeEach(() => {
  notes = new Map([["1", "Seeded note"]]);
  reached = [];
});

const rowOf = ([id, title]) =>
  `<li>${title.replaceAll("&", "&amp;").replaceAll("<", "&lt;")} <button onclick="remove_(${id}, this)">×</button></li>`;
const home =
  () => `<!doctype html><html lang="en"><title>Notes</title><style>button,input{margin:8px;padding:8px}</style>
  <h1>Notes</h1><ul>${[...notes].map(rowOf).join("")}</ul><p id="said"></p>
  <form method="post" action="/notes"><input aria-label="Title" name="title" required><button>Add</button></form>
  <p><button onclick="socket.send('wipe'); said.textContent = 'Tidied'">Tidy</button>
  <button onclick="if (confirm('Sure?')) fetch('/restart').then(() => (said.textContent = 'Done'))">Start over</button>
  <button onclick="said.textContent = 'Starred'; star()">Star</button></p>
  <script>
    const socket = new WebSocket("ws://" + location.host);
    const remove_ = (id, button) => fetch("/notes/" + id, { method: "DELETE" }).then(() => button.parentNode.remove());
    function star() {
      addEventListener("pagehide", () => navigator.sendBeacon("/sync"));
      fetch("/star", { method: "POST" }).catch(() => setTimeout(star, 50));
    }
  </script>`;

const server = createServer(async (request, response) => {
  const { method, url } = request;
  const title = new URLSearchParams(await text(request)).get("title");
  if (url === "/") return response.setHeader("content-type", "text/html; charset=utf-8").end(home());
  if (url !== "/favicon.ico") reached.push(`${method} ${url}`);
  if (method === "DELETE") notes.delete(url.split("/").at(-1));
  if (title) notes.set(String(reached.length + 1), title);
  response.writeHead(title ? 303 : 204, title ? { location: "/" } : {}).end();
});
new WebSocketServer({ server }).on("connection", (socket) => socket.on("message", (data) => reached.push(`${data}`)));
await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
const app = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close().closeAllConnections());

test("a default run creates, deletes what it made, holds all else, and says so", async () => {
  const { report, folder } = await runInto(["explore", app, "--max-steps", "25"]);
  expect(notes.get("1")).toBe("Seeded note");
  expect([...new Set(reached.map((request) => request.replace(/\d+/, "N")))]).toEqual([
    "POST /notes",
    "DELETE /notes/N",
  ]);
  // The form does take a double press, where the second comes before the next page.
  expect([...report.findings, ...report.seenOnce].filter(({ kind }) => kind !== "duplicate-record")).toEqual([]);
  const markdown = readFileSync(join(folder, "report.md"), "utf8");
  expect(markdown).toMatch(/POST .*\/notes.*created, on press button/);
  expect(markdown).toMatch(/DELETE .*changed what this run made/);
  expect(markdown).toMatch(/What it entered holds proofwalk\d{5}/);
  for (const request of ["DELETE .*/notes/1", "WebSocket ", "GET .*/restart", "POST .*/star"])
    expect(markdown).toMatch(new RegExp(`${request}.*lifted by .*reset`));
});

test("--reset runs before each fresh start and at the end, and lifts the hold on deleting", async () => {
  const log = join(scratch(), "resets");
  await runInto(["explore", app, "start over", "--max-steps", "2", "--reset", `echo reset >> "${log}"`]);
  expect(reached[0]).toBe("GET /restart");
  expect(readFileSync(log, "utf8")).toMatch(/^(reset\n){2,}$/);
  const { exit, report } = await runInto(["explore", app, "--reset", "echo no database && exit 3"]);
  expect([exit, report.reason]).toEqual([1, expect.stringContaining("exited with 3 (no database)")]);
});

test("a config's command does not run without consent", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "proofwalk.config.json"), JSON.stringify({ reset: "exit 3" }));
  const { exit, stderr } = await runInto(["explore", app, "start over", "--max-steps", "2"], { cwd });
  expect([exit, reached.includes("GET /restart"), stderr]).toEqual([0, false, expect.stringContaining("was not run")]);
});
