// A stand-in that took anything would prove nothing. Each case spoils one request that proofwalk really made.
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { fly, middleOf } from "../agents/model/rig.js";
import { PROVIDERS } from "./index.mjs";

const PATHS = {
  gemini: "/v1beta/interactions",
  openai: "/responses",
  anthropic: "/v1/messages",
  local: "/chat/completions",
};
const huge = await sharp({ create: { width: 6100, height: 8, channels: 3, background: "white" } })
  .png()
  .toBuffer();

const SPOILED = {
  "an oversized image": [(json) => json.replace(/iVBOR(?!.*iVBOR)[\w+/=]+/, huge.toString("base64")), /too large/],
  "an unknown parameter": [(json) => json.replace("{", '{"temperature":0,'), /Unknown parameter/],
  "dropped tools": [(json) => JSON.stringify({ ...JSON.parse(json), tools: undefined }), /tools|has changed/],
  "a missing call id": [(json) => json.replace(/"(call_id|tool_use_id)":"[^"]*",/, ""), /one result each/],
};

describe.each(PROVIDERS)("the %s stand-in", (provider) => {
  const cases = Object.entries(SPOILED).slice(0, provider === "local" ? 2 : undefined);

  it.each(cases)("refuses %s", async (_, [spoil, why]) => {
    const { requests, standIn } = await fly(provider, [{ gestures: [{ click: middleOf("Continue") }] }]);
    const key = `test-key-for-${provider}`;
    const headers = { authorization: `Bearer ${key}`, "x-goog-api-key": key };
    const body = spoil(JSON.stringify(requests[1].body));
    const { status } = await fetch(standIn.url + PATHS[provider], { method: "POST", headers, body });
    expect([status, standIn.refused.splice(0)]).toEqual([400, [expect.stringMatching(why)]]);
  });
});
