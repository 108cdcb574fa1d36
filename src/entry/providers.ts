import type { ProviderAdapter } from "../agents/model/conversation.js";
import type { AgentChoice, ModelName, ProviderName } from "../models/catalog.js";
import { chooseCriticEndpoint, chooseEndpoints } from "../models/choice.js";
import { diagnoseModels } from "../models/doctor.js";
import { removeKey, saveKey } from "../models/keys.js";
import type { ChosenModels, ModelRequest, Models } from "../models/port.js";
import type { ModelTransport, RetryPolicy } from "../models/transport.js";
import type { VisionModel } from "../models/vision.js";

type ProviderConnection = { model: VisionModel; adapter: ProviderAdapter };

/** An SDK is loaded only once its provider has been chosen. */
const CONNECT: Record<ProviderName, (transport: ModelTransport) => Promise<ProviderConnection>> = {
  async gemini(transport) {
    const model = new (await import("../models/clients/gemini.js")).GeminiClient(transport);
    return { model, adapter: (await import("../agents/gemini/adapter.js")).geminiAdapter(model) };
  },
  async openai(transport) {
    const model = new (await import("../models/clients/openai.js")).OpenAiClient(transport);
    return { model, adapter: (await import("../agents/openai/adapter.js")).openAiAdapter(model) };
  },
  async anthropic(transport) {
    const model = new (await import("../models/clients/anthropic.js")).AnthropicClient(transport);
    return { model, adapter: (await import("../agents/anthropic/adapter.js")).anthropicAdapter(model) };
  },
  async local(transport) {
    const model = new (await import("../models/clients/local.js")).LocalClient(transport);
    return { model, adapter: (await import("../agents/local/adapter.js")).jsonAdapter(model) };
  },
};

async function connectAgent(
  agent: AgentChoice,
  timeoutMs: number,
  { onProgress }: ModelRequest,
): Promise<ProviderConnection> {
  const { AgentClient } = await import("../models/agents/client.js");
  const protocol =
    agent.provider === "codex"
      ? (await import("../models/agents/codex.js")).codex
      : (await import("../models/agents/claude-code.js")).claudeCode;
  const model = new AgentClient(agent, protocol, timeoutMs, onProgress);
  return { model, adapter: (await import("../agents/local/adapter.js")).jsonAdapter(model) };
}

async function connect(
  endpoint: ModelName,
  request: ModelRequest,
  policy?: Partial<RetryPolicy>,
): Promise<ProviderConnection> {
  const { ModelTransport, defaultRetryPolicy } = await import("../models/transport.js");
  if (!("url" in endpoint)) return connectAgent(endpoint, defaultRetryPolicy().timeoutMs, request);
  return CONNECT[endpoint.provider](
    new ModelTransport(endpoint, { ...defaultRetryPolicy(), ...policy }, request.onProgress),
  );
}

async function plannerAt(endpoint: ModelName, request: ModelRequest): Promise<Pick<ChosenModels, "planner" | "model">> {
  const { ModelPlanner } = await import("../agents/model/planner.js");
  const { model, adapter } = await connect(endpoint, request);
  return { model, planner: new ModelPlanner(adapter) };
}

async function criticAt(endpoint: ModelName, request: ModelRequest): Promise<ChosenModels["critic"]> {
  const { visionCritic } = await import("../agents/critic/critic.js");
  return visionCritic((await connect(endpoint, request)).model);
}

export const models: Models = {
  async choose(request) {
    const { planner, critic, announcement } = await chooseEndpoints(request);
    return {
      ...(planner && (await plannerAt(planner, request))),
      critic: critic && (await criticAt(critic, request)),
      announcement,
    };
  },
  async chooseCritic(request) {
    const { critic, announcement } = await chooseCriticEndpoint(request);
    return { critic: critic && (await criticAt(critic, request)), announcement };
  },
  doctor(request) {
    const once = async (endpoint: ModelName) => (await connect(endpoint, request, { tries: 1 })).model;
    return diagnoseModels(request, request.live ? once : undefined);
  },
  saveKey,
  removeKey,
};
