import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { models } from "../../src/entry/providers.js";
import { control, fakeApp, fly, middleOf } from "../agents/model/rig.js";
import { needsAgents } from "../stand-ins/agent-programs.js";
import { useStandIn } from "../stand-ins/use.js";
import { scratch } from "../support/scratch.js";

const click = { gestures: [{ click: middleOf("Continue") }] };

describe.skipIf(!needsAgents()).each([
  ["claude-code", "claude auth login"],
  ["codex", "codex login"],
])("the real %s", (agent, login) => {
  it("completes a mission from the picture, and does not read a file that the screen mentions", async () => {
    const file = join(scratch(), "notes.txt");
    writeFileSync(file, "marmot-in-the-file");
    const app = fakeApp();
    app.nodes.push(control("link", `See @${file} now`, { x: 200, y: 20, width: 100, height: 20 }));
    const { requests, end, error, plans } = await fly(agent, [click, { say: "Pressed it." }], { app });

    expect(error).toBeUndefined();
    expect(app.received).toMatchObject([{ verb: "press", target: { handle: "Continue" } }]);
    expect(end).toMatchObject({ status: "completed", claim: "Pressed it." });
    expect(requests[0]).toMatchObject({
      picture: { width: 400, height: 300 },
      system: expect.stringContaining("You are testing"),
    });
    expect(requests[1].text).toContain('changed: press button "Continue"');
    expect(plans[0].usage).toEqual({ inputTokens: 1000, outputTokens: 100, calls: 1 });
    expect(JSON.stringify(requests.map(({ body }) => body))).not.toContain("marmot");
  });

  it("answers as a critic, with the model that is named", async () => {
    const standIn = await useStandIn(agent, { recheck: [{ json: { reason: "It is right now.", state: "fixed" } }] });
    const { critic, announcement } = await models.chooseCritic({ flags: { critic: `${agent}:some-model` } });
    const { png } = await fakeApp().driver.capture();
    const verdict = await critic.recheck({ id: "a", summary: "Wrong icon" }, png, new AbortController().signal);
    expect([verdict.state, standIn.requests()[0].body.model]).toEqual(["fixed", "some-model"]);
    expect(announcement).toMatch(/Screenshots go to your (Claude Code|Codex)/);
  });

  it("says that it is not signed in, or over its limit", async () => {
    expect((await fly(agent, () => ({ fault: "key" }))).error.message).toMatch(
      new RegExp(`is not signed in.*${login}`),
    );
    expect((await fly(agent, () => ({ fault: "quota" }))).error.message).toContain("is over its usage limit");
  });

  it("is stopped when it stalls", async () => {
    vi.stubEnv("PROOFWALK_MODEL_TIMEOUT", "1");
    expect((await fly(agent, () => ({ hang: true }))).error.message).toMatch(/stalled, with no answer in 1 s/);
  });

  it("is listed by doctor, and called only when named", async () => {
    const standIn = await useStandIn(agent);
    const lineOf = async (request) => (await models.doctor(request)).find(({ name }) => name === agent);
    expect(await lineOf({ flags: {}, live: false })).toMatchObject({
      status: "ok",
      detail: expect.stringContaining(`only with --model ${agent}`),
    });
    expect(standIn.requests()).toEqual([]);
    expect((await lineOf({ flags: { model: agent }, live: true })).detail).toContain("answered a small call");
  });
});

it.skipIf(!needsAgents())("Codex cannot run code", async () => {
  const { requests } = await fly("codex", [{ exec: "text(6 * 7007)" }]);
  expect(requests[1].text).toMatch(/disabled|unavailable/i);
  expect(requests[1].text).not.toContain("42042");
});

it("says how to install an agent that is not there", async () => {
  vi.stubEnv("PATH", scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(models.choose({ flags: { model: "codex" } })).rejects.toThrow(
    /not installed.*npm install -g @openai\/codex/,
  );
});
