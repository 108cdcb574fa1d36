import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boxOf } from "../../src/core/geometry.js";
import { PROVIDERS as CATALOG } from "../../src/models/catalog.js";
import { AnthropicClient } from "../../src/models/clients/anthropic.js";
import { GeminiClient } from "../../src/models/clients/gemini.js";
import { LocalClient } from "../../src/models/clients/local.js";
import { OpenAiClient } from "../../src/models/clients/openai.js";
import { retryAfterMs } from "../../src/models/errors.js";
import { jsonIn } from "../../src/models/json-reply.js";
import { greyPicture } from "../../src/models/picture.js";
import { SettingsResolver } from "../../src/models/settings.js";
import { ModelTransport } from "../../src/models/transport.js";
import { objectSchema } from "../../src/models/vision.js";
import { PROVIDERS } from "../stand-ins/index.mjs";
import { useStandIn } from "../stand-ins/use.js";

const CLIENTS = { gemini: GeminiClient, openai: OpenAiClient, anthropic: AnthropicClient, local: LocalClient };

async function ask(provider, script, { timeoutMs = 60_000, signal = new AbortController().signal } = {}) {
  const standIn = await useStandIn(provider, { doctor: script, planner: [{ words: "{}" }] });
  const endpoint = await new SettingsResolver({ flags: {} }).endpoint({ provider }, [provider]);
  const progress = [];
  const transport = new ModelTransport(endpoint, { tries: 5, timeoutMs, backoffMs: 1 }, (line) => progress.push(line));
  const picture = await greyPicture(boxOf({ width: 64, height: 64 }), CATALOG[provider].picture);
  const format = { name: "colour", schema: objectSchema({ colour: { type: "string" } }) };
  const reply = await new CLIENTS[provider](transport)
    .ask({ system: "Look.", text: "Which colour?", picture, format }, signal)
    .catch((error) => ({ error }));
  return { ...reply, progress, requests: standIn.requests() };
}

describe.each(PROVIDERS)("%s", (provider) => {
  it("is tried again after a 5xx, a cut connection and a reply that is not its own", async () => {
    const script = [{ status: 500 }, { status: 529 }, { say: "{}", cut: true }, { body: "<html>Gateway</html>" }];
    const { text, requests } = await ask(provider, script);
    expect([JSON.parse(text), requests.length]).toEqual([{ colour: "grey" }, 5]);
  });

  it("is left alone for as long as it asks", async () => {
    const { requests, progress } = await ask(provider, [{ busy: 0.2 }]);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(195);
    expect(progress).toEqual([expect.stringContaining("Trying again in 0.2 s")]);
  });

  it("gets five tries in all, since the SDK adds none", async () => {
    const { error, requests } = await ask(provider, () => ({ status: 503 }));
    expect([error.message, requests.length]).toEqual([expect.stringContaining("5 tries in a row"), 5]);
  });

  it("is tried again after a time-out", async () => {
    const { progress } = await ask(provider, () => ({ hang: true }), { timeoutMs: 30 });
    expect(progress).toEqual(Array(4).fill(expect.stringContaining("timed out")));
  });

  it("is dropped at once when the run is stopped", async () => {
    const stop = new AbortController();
    const hang = () => {
      stop.abort(new Error("Time is up."));
      return { hang: true };
    };
    expect((await ask(provider, hang, { signal: stop.signal })).error.message).toBe("Time is up.");
  });

  it.each([
    ["key", /refused the key in \w+_API_KEY.*proofwalk auth set/],
    ["quota", /no quota left.*billing/],
    ["model", /does not know the model.*--model \w+:<id>/],
  ])("fails at once for the wrong %s, saying what to change", async (fault, message) => {
    const { error, requests } = await ask(provider, () => ({ fault }));
    expect([error.message, requests.length]).toEqual([expect.stringMatching(message), 1]);
  });
});

it("does not wait for a service that asks for an hour", async () => {
  expect((await ask("anthropic", [{ busy: 3600 }])).error.message).toContain("asks for a wait of 3600 s");
});

it("follows no redirect, and prints no key that the service echoes", async () => {
  const moved = await ask("openai", [{ status: 307, headers: { location: "/elsewhere" }, body: "" }]);
  expect(moved.error.message).toContain("redirects");
  const echo = await ask("openai", [
    { status: 403, body: { error: { message: "test-key-for-openai is \x1b[31mbarred" } } },
  ]);
  expect(echo.error.message).toContain('"[key] is barred"');
});

it("asks a local server again without a schema if it takes none", async () => {
  const { text, requests } = await ask("local", [{ status: 400, body: { error: "response_format is not supported" } }]);
  expect([text, requests.map(({ body }) => "response_format" in body)]).toEqual(["{}", [true, false]]);
});

it.each([
  [{ "retry-after": "7" }, "", 7000],
  [{ "retry-after-ms": "250", "retry-after": "1" }, "", 250],
  [{}, "Please try again in 1m30.5s.", 90_500],
  [{}, "Please retry in 120ms", 120],
  [{ "retry-after": "soon" }, "Busy", undefined],
])("reads the wait in %j %j", (headers, body, wait) => {
  expect(retryAfterMs({ headers: new Headers(headers), body })).toBe(wait);
});

it("finds any JSON object in prose or a fence, and none in a part of one", () => {
  const property = fc.property(fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.string()), (object) => {
    const json = JSON.stringify(object);
    for (const reply of [json, `Here: ${json}`, `<think>{"a"</think>\n\`\`\`json\n${json}\n\`\`\``]) {
      expect(jsonIn(reply)).toEqual(object);
    }
    expect(jsonIn(`{"findings": [${json}, {"su`)).toBeUndefined();
  });
  fc.assert(property);
});
