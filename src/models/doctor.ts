import { z } from "zod";
import { ProofwalkError } from "../core/errors.js";
import type { Diagnosis } from "../core/executor.js";
import { boxOf } from "../core/geometry.js";
import { count } from "../core/text.js";
import { findAgent, howToInstall } from "./agents/installed.js";
import { AGENT_NAMES, hostOf, isAgent, type ModelName, type ModelSpec, PROVIDER_NAMES, PROVIDERS } from "./catalog.js";
import { ModelError, replyError } from "./errors.js";
import { jsonIn } from "./json-reply.js";
import { findKey, howToGiveKey } from "./keys.js";
import { greyPicture } from "./picture.js";
import type { ModelRequest } from "./port.js";
import { prompt } from "./prompt.js";
import { SettingsResolver } from "./settings.js";
import { objectSchema, type VisionModel } from "./vision.js";

type Name = ModelSpec["provider"];
type Connect = (endpoint: ModelName) => Promise<VisionModel>;

async function tryCall(model: VisionModel): Promise<string> {
  const picture = await greyPicture(boxOf({ width: 64, height: 64 }), model.limits);
  const format = { name: "colour", schema: objectSchema({ colour: { type: "string" } }) };
  const question = { system: prompt("doctor"), text: "What colour is this?", picture, format };
  const { usage, text, flaw } = await model.ask(question, new AbortController().signal);
  if (!z.object({ colour: z.string() }).safeParse(jsonIn(text)).success) {
    throw replyError(model.endpoint, "did not answer a small call with the JSON that was asked for", flaw ?? text);
  }
  return `answered a small call (${count(usage.inputTokens + usage.outputTokens, "token")})`;
}

function absent(provider: Name): Omit<Diagnosis, "name"> {
  if (isAgent(provider)) return { status: "absent", detail: "not on PATH", remedy: howToInstall(provider) };
  return PROVIDERS[provider].defaultUrl
    ? { status: "absent", detail: "no key", remedy: howToGiveKey(provider) }
    : { status: "absent", detail: "no server given", remedy: "Pass --model local:<id> and --base-url." };
}

/** One line for each provider and coding agent. With `connect`, each one that has a key or a server gets one small call. */
export async function diagnoseModels(request: ModelRequest, connect?: Connect): Promise<Diagnosis[]> {
  const settings = new SettingsResolver(request);
  const chosen = [settings.spec("model"), settings.spec("critic")].filter((spec) => typeof spec === "object");
  const inUse: Name[] = chosen.length > 0 ? chosen.map((spec) => spec.provider) : ["local"];

  async function isConfigured(provider: Name): Promise<boolean> {
    if (isAgent(provider)) return Boolean(await findAgent(provider));
    if (PROVIDERS[provider].defaultUrl) return Boolean(await findKey(provider));
    return Boolean(settings.givenAddress(provider, inUse));
  }

  async function diagnose(provider: Name): Promise<Omit<Diagnosis, "name">> {
    const spec: ModelSpec | undefined = chosen.find((each) => each.provider === provider);
    try {
      if (!spec && !(await isConfigured(provider))) return absent(provider);
      const endpoint = await settings.endpoint(spec ?? { provider }, inUse);
      if (!("url" in endpoint)) {
        // A call counts against the user's plan, so it is made only for an agent that was named.
        const tried =
          connect && spec
            ? await tryCall(await connect(endpoint))
            : `used only with --model ${provider} (add --live to check its login)`;
        return { status: "ok", detail: `installed at ${await findAgent(endpoint.provider)}; ${tried}` };
      }
      const facts = `${endpoint.model} at ${hostOf(endpoint)}${endpoint.key ? `, key in ${endpoint.keySource}` : ""}`;
      const tried = connect ? await tryCall(await connect(endpoint)) : "not called (--live makes one small call)";
      return { status: "ok", detail: `${facts}; ${tried}` };
    } catch (error) {
      if (error instanceof ModelError) return { status: "problem", detail: error.problem, remedy: error.remedy };
      if (error instanceof ProofwalkError) return { status: "problem", detail: error.message };
      throw error;
    }
  }

  return Promise.all(
    [...PROVIDER_NAMES, ...AGENT_NAMES].map(async (provider) => ({ name: provider, ...(await diagnose(provider)) })),
  );
}
