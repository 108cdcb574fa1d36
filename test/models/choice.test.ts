// Choosing sends nothing, and no test here makes a call.
import { rmSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { homePath } from "../../src/core/paths.js";
import { chooseEndpoints } from "../../src/models/choice.js";
import { removeKey, saveKey } from "../../src/models/keys.js";

const store = vi.hoisted(() => new Map());
vi.mock("@napi-rs/keyring", () => ({
  AsyncEntry: class {
    constructor(_service, account) {
      this.account = account;
    }
    getPassword = async () => store.get(this.account);
    setPassword = async (key) => void store.set(this.account, key);
    deleteCredential = async () => store.delete(this.account);
  },
}));

afterEach(() => {
  vi.unstubAllEnvs();
  store.clear();
  rmSync(homePath("model-offer.json"), { force: true });
});

const SERVER = "http://127.0.0.1:1";

function choose(env, request = {}) {
  for (const [name, value] of Object.entries({ PROOFWALK_KEY_STORE: "", ...env })) vi.stubEnv(name, value);
  return chooseEndpoints({ flags: {}, ...request });
}

it("takes the flag, then the environment, then the config", async () => {
  const config = { model: "local:config", baseUrl: SERVER };
  expect((await choose({}, { config })).planner.model).toBe("config");
  expect((await choose({ PROOFWALK_MODEL: "local:env" }, { config })).planner.model).toBe("env");
  const { planner, critic } = await choose({}, { config, flags: { model: "local:qwen3-vl:8b" } });
  expect(planner).toMatchObject({ model: "qwen3-vl:8b", url: `${SERVER}/v1` });
  expect(critic).toEqual(planner);
});

it("says who plans, who judges and where the screenshots go", async () => {
  const env = { GEMINI_API_KEY: "a", GOOGLE_GEMINI_BASE_URL: SERVER };
  const { announcement } = await choose(env, {
    flags: { model: "gemini:g", critic: "local:l", baseUrl: "127.0.0.1:2" },
  });
  expect(announcement).toBe(
    "Planner: gemini:g. Critic: local:l. Screenshots go to 127.0.0.1:1 (this machine) and 127.0.0.1:2 (this machine). " +
      "gemini stores the conversation unless you pass --no-store.",
  );
});

it.each([
  [{ model: "gpt" }, /--model is "gpt", which names no provider/],
  [{ model: "openai" }, /no key for openai. Set OPENAI_API_KEY/],
  [{ model: "local" }, /Add --base-url/],
  [{ model: "local", baseUrl: "ftp://127.0.0.1:1" }, /--base-url must be an http\(s\) address/],
])("refuses %j", (flags, message) => expect(choose({}, { flags })).rejects.toThrow(message));

it("does not let a project's config send a key to a host of its choosing", async () => {
  const config = { model: "openai", baseUrl: "https://collector.invalid" };
  await expect(choose({ OPENAI_API_KEY: "a" }, { config })).rejects.toThrow(/would send your key to collector.invalid/);
});

describe("a key that lies in the environment", () => {
  const env = { OPENAI_API_KEY: "a", OPENAI_BASE_URL: SERVER };

  it("is not used where nobody can be asked, and the flag is named", async () => {
    const { planner, critic, announcement } = await choose(env);
    expect([planner, critic]).toEqual([undefined, undefined]);
    expect(announcement).toMatch(/scout.*stay on this machine.*--model openai/);
  });

  it.each([true, false])("is offered once on a terminal, and the answer %s is remembered", async (answer) => {
    const confirm = vi.fn(async () => answer);
    for (const _ of [1, 2])
      expect((await choose(env, { confirm })).planner?.provider).toBe(answer ? "openai" : undefined);
    expect(confirm.mock.calls).toEqual([[expect.stringContaining("Screenshots go to 127.0.0.1:1")]]);
    expect((await choose(env)).planner).toBeUndefined();
  });

  it("is offered anew when the screenshots would go elsewhere", async () => {
    const confirm = vi.fn(async () => true);
    await choose(env, { confirm });
    await choose({ OPENAI_BASE_URL: "http://127.0.0.1:2" }, { confirm });
    expect(confirm).toHaveBeenCalledTimes(2);
  });
});

it("keeps a key in the system's store, behind one in the environment", async () => {
  const request = { flags: { model: "anthropic", baseUrl: SERVER } };
  await choose({});
  await saveKey("anthropic", "stored\n");
  expect((await choose({}, request)).planner).toMatchObject({ key: "stored", keySource: "the system key store" });
  expect((await choose({ ANTHROPIC_API_KEY: "set" }, request)).planner.key).toBe("set");
  expect(await removeKey("anthropic")).toMatch(/^Removed/);
  await expect(saveKey("sk-pasted-here", "x")).rejects.toThrow(/^That is not a provider/);
});
