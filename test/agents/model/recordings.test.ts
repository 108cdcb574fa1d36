import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { models } from "../../../src/entry/providers.js";
import { httpError } from "../../../src/models/errors.js";
import { useStandIn } from "../../stand-ins/use.js";
import { needsShared, sharedPath } from "../../support/needs.js";
import { fakeApp, fly } from "./rig.js";

const folder = sharedPath("contracts", "provider-replies");
const wide = () => fakeApp({ viewport: { width: 1280, height: 720 } });

/** The plan that the first reply makes. The stand-in did not write that reply, so no call may follow it. */
async function planFrom(provider, first) {
  const { plans, error } = await fly(provider, [first], { app: wide(), turns: 1 });
  return error ?? plans[0];
}
const actionsFrom = async (provider, first) => (await planFrom(provider, first)).steps.map((step) => step.action);
const calling = (...calls) => ({ gestures: calls.map((call) => ({ call })) });
/** These were recorded on generateContent, whose calls hold the same names and arguments. */
const generated = ({ candidates }) => calling(candidates[0].content.parts[0].functionCall);

const CHECKS = {
  async "anthropic-400"(body) {
    const error = await planFrom("anthropic", { status: 400, body });
    expect(error.message).toMatch(/rejected the request.*does not support effort level/);
  },
  async "anthropic-computer-inputs-extract"({ captured }) {
    const calls = Object.values(captured).map(([args]) => ({ name: "computer", args }));
    expect(await actionsFrom("anthropic", calling(...calls))).toEqual([
      { verb: "scroll", dx: 0, dy: 300, target: { x: 640, y: 360 } },
      { verb: "press", target: { x: 640, y: 360 }, modifiers: ["Shift"] },
      { verb: "key", keys: "a" },
    ]);
  },
  async "gemini-404"(body) {
    expect((await planFrom("gemini", { status: 404, body })).message).toMatch(
      /does not know the model.*--model gemini:<id>/,
    );
  },
  "gemini-429"(body) {
    const failure = { status: 429, headers: new Headers(), body: JSON.stringify(body) };
    const fault = httpError(failure, { provider: "gemini", url: "http://127.0.0.1:1" });
    expect(fault).toMatchObject({ kind: "transient", waitMs: 34_400 });
  },
  async "gemini-interactions-completed"(body) {
    const { end, usage } = await planFrom("gemini", { body });
    expect([end.claim, usage]).toEqual([
      expect.stringContaining("sunny"),
      { inputTokens: 95, outputTokens: 16, calls: 1 },
    ]);
  },
  async "gemini-interactions-function-call"(body) {
    const { steps, end, usage } = await planFrom("gemini", { body });
    expect([steps, end, usage]).toEqual([[], undefined, { inputTokens: 53, outputTokens: 56, calls: 1 }]);
  },
  async "gemini-interactions-json-output"(body) {
    expect(JSON.parse((await planFrom("gemini", { body })).end.claim).age).toBe(30);
  },
  async "gemini25-computer-open-browser"(body) {
    const { requests } = await fly("gemini", [generated(body)]);
    expect(requests[1].body.input).toMatchObject([{ name: "open_web_browser" }]);
    expect(requests[1].body.input[0].is_error).toBeUndefined();
  },
  async "gemini25-computer-undocumented-action"(body) {
    expect(await actionsFrom("gemini", generated(body))).toEqual([{ verb: "hover", target: { x: 398, y: 60 } }]);
  },
  async "gemini25-scroll-extract"({ calls }) {
    expect(await actionsFrom("gemini", calling(...calls))).toEqual([{ verb: "scroll", dx: 0, dy: 719 }]);
  },
  async "ollama-json-schema"(body) {
    // The recording answers another question than the doctor's.
    await useStandIn("local", { doctor: [{ body: JSON.stringify(body).replace("city", "colour") }] });
    const lines = await models.doctor({ flags: {}, live: true });
    expect(lines.find(({ name }) => name === "local")).toMatchObject({
      status: "ok",
      detail: expect.stringContaining("151 tokens"),
    });
  },
  async "openai-computer-call-move"(item) {
    const body = { id: "resp", status: "completed", output: [item] };
    expect(await actionsFrom("openai", { body })).toEqual([{ verb: "hover", target: { x: 426, y: 87 } }]);
  },
  async "openai-computer-response"(body) {
    const { steps, end, usage } = await planFrom("openai", { body });
    expect([steps, end, usage]).toEqual([[], undefined, { inputTokens: 1990, outputTokens: 150, calls: 1 }]);
  },
  async "openai-insufficient-quota"(body) {
    expect((await planFrom("openai", { status: 429, body })).message).toContain("no quota left");
  },
  async "openai-unsupported-parameter"(body) {
    expect((await planFrom("openai", { status: 400, body })).message).toContain("Unsupported parameter");
  },
};

describe.runIf(needsShared())("recorded replies", () => {
  it("are all checked here", () => {
    const recorded = readdirSync(folder).filter((file) => file.endsWith(".json"));
    expect(Object.keys(CHECKS).map((name) => `${name}.json`)).toEqual(expect.arrayContaining(recorded));
  });

  it.each(Object.keys(CHECKS))("%s", (name) =>
    CHECKS[name](JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"))),
  );
});
