// Loopback stand-ins for the model providers. Each refuses what the real service is known to refuse, and otherwise
// follows a script. They are plain JavaScript, so that a benchmark can use them too.
//
// A turn of a script is one of these, or a function from the request to one of these:
//   { gestures: [...], say? }  actions: { click: {x, y} } in fractions of the picture, { type }, { key }, { look: true },
//                              { act }, { note }, or { call: { name, args } } in the provider's own words.
//                              `ask` on a gesture adds a safety question.
//   { say }                    words alone, which end a mission. { json } is the same for the critic.
//   { ..., short: true }       the reply stops at the token limit
//   { fault: "key" | "quota" | "model" }, { busy: seconds }, { status: 500 }
//   { hang: true }, { cut: true }  no answer at all, or half a body and a closed connection
//   { status?, body }          a reply given word for word
// Every reply counts 1,000 tokens in and 100 out.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { claudeCode, codex } from "./agents.mjs";
import { anthropic } from "./anthropic.mjs";
import { gemini } from "./gemini.mjs";
import { local } from "./local.mjs";
import { openai } from "./openai.mjs";
import { demand, Refusal } from "./rules.mjs";

const SERVICES = { gemini, openai, anthropic, local, "claude-code": claudeCode, codex };
export const PROVIDERS = ["gemini", "openai", "anthropic", "local"];

const WHEN_THE_SCRIPT_ENDS = {
  planner: { say: "Done." },
  critic: { json: { findings: [] } },
  secondLook: { json: { reads: "", reason: "It is plain to see.", confirmed: true } },
  doctor: { json: { colour: "grey" } },
};

function roleOf(schema) {
  if (!schema) return "planner";
  if (schema.properties.cases || schema.properties.fault) return "cases";
  if (schema.properties.state) return "recheck";
  return schema.properties.findings ? "critic" : schema.properties.confirmed ? "secondLook" : "doctor";
}

/** The number that a request's legend gives the first control whose line holds `words`. */
export function numberOf({ text }, words) {
  const line = text.split("\n").find((each) => /^\d+ /.test(each) && each.includes(words));
  if (!line) throw new Error(`The legend has no ${words}:\n${text}`);
  return Number.parseInt(line, 10);
}

/** `scripts` has a list of turns, or one function for all of them, for each of planner, critic, secondLook, recheck, cases and doctor. */
export async function startStandIn(provider, scripts = {}) {
  const service = SERVICES[provider];
  const key = `test-key-for-${provider}`;
  const memory = new Map();
  const requests = [];
  const refused = [];

  async function answer(incoming) {
    const body = await json(incoming);
    demand(incoming.method === "POST" && incoming.url.split("?")[0] === service.path, "Not found.", 404);
    if (service.keyIn(incoming.headers) !== key) return service.faults.key;
    const seen = await service.read(body, memory);
    const role = roleOf(seen.schema);
    const place = requests.filter((request) => request.role === role).length;
    const request = { ...seen, role, body, headers: incoming.headers, id: `r${requests.length + 1}`, at: Date.now() };
    request.box = (fractions) => service.box(fractions, seen.picture);
    requests.push(request);
    const script = scripts[role];
    const scripted = typeof script === "function" ? script : script?.[place];
    const turn = (typeof scripted === "function" ? await scripted(request) : scripted) ?? WHEN_THE_SCRIPT_ENDS[role];
    if (turn.hang || turn.body !== undefined) return turn;
    if (turn.fault) return service.faults[turn.fault];
    if (turn.busy) return service.faults.busy(turn.busy);
    if (turn.status) return service.failure(turn.status, "Something went wrong.");
    const say = turn.json ? JSON.stringify(turn.json) : turn.say;
    return { cut: turn.cut, body: service.reply({ ...turn, say }, request, memory) };
  }

  const server = createServer(async (incoming, response) => {
    const reply = await answer(incoming).catch((error) => {
      refused.push(error instanceof Refusal ? error.message : error.stack);
      return service.failure(error.status ?? 400, error.message);
    });
    if (reply.hang) return;
    const text = typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body);
    const length = Buffer.byteLength(text);
    response.writeHead(reply.status ?? 200, {
      "content-type": (!reply.status && service.contentType) || "application/json",
      "content-length": length,
      ...reply.headers,
    });
    if (reply.cut) response.write(text.slice(0, text.length / 2), () => response.destroy());
    else response.end(text);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const url = `http://127.0.0.1:${server.address().port}${service.base}`;

  return {
    url,
    /** All that proofwalk needs in its environment to reach this stand-in, and no key store. */
    env: { [service.keyVariable]: key, [service.urlVariable]: url, PROOFWALK_KEY_STORE: "off" },
    /** The requests that passed the checks, for one role or all. */
    requests: (role) => requests.filter((request) => !role || request.role === role),
    /** Why each of the others was refused. */
    refused,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
