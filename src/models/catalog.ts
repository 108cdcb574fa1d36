import type { PictureLimits } from "./picture.js";

export const PROVIDER_NAMES = ["gemini", "openai", "anthropic", "local"] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

interface Provider {
  defaultModel: string;
  /** The first that is set wins. */
  keyVariables: readonly [string, ...string[]];
  urlVariable?: string;
  /** A provider without one is the user's own server, and needs no key. */
  defaultUrl?: string;
  /** It keeps conversations unless told not to. */
  stores: boolean;
  picture: PictureLimits;
}

/** The one table of defaults. */
export const PROVIDERS: Record<ProviderName, Provider> = {
  gemini: {
    defaultModel: "gemini-3.8-flash",
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    defaultUrl: "https://generativelanguage.googleapis.com",
    stores: true,
    // Its computer tool is reported to refuse a screenshot in any other format.
    picture: { edge: 1600, patch: 32, patches: 1500, pngOnly: true },
  },
  openai: {
    defaultModel: "gpt-5.6-sol",
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    defaultUrl: "https://api.openai.com/v1",
    stores: true,
    picture: { edge: 1600, patch: 32, patches: 1500 },
  },
  anthropic: {
    defaultModel: "claude-sonnet-5-6",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com",
    stores: false,
    // The caps of the older models, which the newer ones also take.
    picture: { edge: 1568, patch: 28, patches: 1568 },
  },
  local: {
    // Ollama's plain `qwen3-vl` tags think until they are cut off, and that cannot be switched off.
    defaultModel: "qwen3-vl:8b-instruct",
    keyVariables: ["PROOFWALK_LOCAL_API_KEY"],
    stores: false,
    // Leaves room for the legend and the answer in a context of 4k tokens.
    picture: { edge: 1280, patch: 28, patches: 1340 },
  },
};

export const HOSTED = PROVIDER_NAMES.filter((name) => PROVIDERS[name].defaultUrl);

/** Coding agents whose command line the user has installed and signed in to. */
export const AGENTS = {
  "claude-code": {
    title: "Claude Code",
    program: "claude",
    vendor: "Anthropic",
    npm: "@anthropic-ai/claude-code",
    login: "claude auth login",
    picture: PROVIDERS.anthropic.picture,
  },
  codex: {
    title: "Codex",
    program: "codex",
    vendor: "OpenAI",
    npm: "@openai/codex",
    login: "codex login",
    picture: PROVIDERS.openai.picture,
  },
} as const;
export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

export const isAgent = (name: string): name is AgentName => Object.hasOwn(AGENTS, name);

export interface ModelSpec {
  provider: ProviderName | AgentName;
  /** Absent where the user named only the provider. */
  id?: string;
}

/** Everything needed to call one model. */
export interface Endpoint {
  provider: ProviderName;
  model: string;
  url: string;
  key?: string;
  /** Where the key came from, in words that follow "the key in". */
  keySource?: string;
  store: boolean;
}

/** A coding agent. Without `model`, it uses its own default. */
export interface AgentChoice {
  provider: AgentName;
  model?: string;
  key?: undefined;
}

export type ModelName = Endpoint | AgentChoice;

export const pictureLimits = ({ provider }: ModelName): PictureLimits =>
  (isAgent(provider) ? AGENTS[provider] : PROVIDERS[provider]).picture;

export const hostOf = ({ url }: { url: string }): string => new URL(url).host;

export const endpointName = ({ provider, model }: ModelName): string => (model ? `${provider}:${model}` : provider);
