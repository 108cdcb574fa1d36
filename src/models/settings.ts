import { ProofwalkError, usageError } from "../core/errors.js";
import { isLoopback } from "../core/target.js";
import { quote } from "../core/text.js";
import { requireInstalled } from "./agents/installed.js";
import {
  AGENT_NAMES,
  hostOf,
  isAgent,
  type ModelName,
  type ModelSpec,
  PROVIDER_NAMES,
  PROVIDERS,
  type ProviderName,
} from "./catalog.js";
import { findKey, howToGiveKey } from "./keys.js";
import type { ModelRequest, ModelSettings } from "./port.js";

type Role = "model" | "critic";

/** The word that asks for no model in each role. */
const NONE = { model: "scout", critic: "off" } as const;

interface Layer extends ModelSettings {
  nameOf: Record<Role | "baseUrl", string>;
}

interface GivenAddress {
  text: string;
  source: string;
  /** It is from the config, which may belong to a repository that the user only cloned. */
  untrusted?: boolean;
}

function inVariable(source = ""): GivenAddress | undefined {
  const text = process.env[source];
  return text ? { text, source } : undefined;
}

const NAMES = [...PROVIDER_NAMES, ...AGENT_NAMES];

type InUse = readonly ModelSpec["provider"][];

function splitSpec(text: string): Partial<ModelSpec> {
  // An id may hold colons of its own, as in `local:qwen3-vl:8b`.
  const [name = "", ...rest] = text.trim().split(":");
  return { provider: NAMES.find((known) => known === name.toLowerCase()), id: rest.join(":") || undefined };
}

/** The address in the form that the provider's SDK expects, whichever way the user wrote it. */
function baseUrl(text: string, source: string, provider: ProviderName): string {
  const written = /^(localhost|127\.[\d.]+|\[::1\]):\d/.test(text) ? `http://${text}` : text;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw usageError(`${source} must be an http(s) address with no login or query, such as http://localhost:11434/v1.`);
  }
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses|messages|interactions)$/, "");
  if (provider === "openai" || provider === "local") return url.origin + (path || "/v1");
  return url.origin + path.replace(/\/v1(beta)?$/, "");
}

/** What the user asked for: flags first, then the environment, then the project's config. */
export class SettingsResolver {
  private readonly layers: [flags: Layer, environment: Layer, config: Layer];

  constructor({ flags, config }: ModelRequest) {
    const { PROOFWALK_MODEL, PROOFWALK_CRITIC, PROOFWALK_BASE_URL } = process.env;
    const inConfig = (key: string) => `"${key}" in proofwalk.config.json`;
    this.layers = [
      { ...flags, nameOf: { model: "--model", critic: "--critic", baseUrl: "--base-url" } },
      {
        model: PROOFWALK_MODEL,
        critic: PROOFWALK_CRITIC,
        baseUrl: PROOFWALK_BASE_URL,
        nameOf: { model: "PROOFWALK_MODEL", critic: "PROOFWALK_CRITIC", baseUrl: "PROOFWALK_BASE_URL" },
      },
      {
        ...config,
        nameOf: { model: inConfig("model"), critic: inConfig("critic"), baseUrl: inConfig("baseUrl") },
      },
    ];
  }

  /** `none` where the user asked for the scout or for no critic; undefined where they said nothing. */
  spec(role: Role): ModelSpec | "none" | undefined {
    const layer = this.layers.find((each) => each[role]?.trim());
    const text = layer?.[role]?.trim();
    if (!layer || !text) return undefined;
    if (text.toLowerCase() === NONE[role]) return "none";
    const { provider, id } = splitSpec(text);
    if (provider) return { provider, id };
    const known = `${NONE[role]}, or ${NAMES.join(", ")} with an optional :<id>`;
    throw usageError(`${layer.nameOf[role]} is ${quote(text, 24)}, which names no provider. Use ${known}.`);
  }

  /**
   * A base URL belongs to one provider. The candidates are the providers named in the same layer, or else those in use.
   * Among them `local` wins, and otherwise the first.
   */
  givenAddress(provider: ProviderName, inUse: InUse): GivenAddress | undefined {
    const [flags, environment, config] = this.layers.map((layer) => {
      const named = [layer.model, layer.critic].flatMap((text) => splitSpec(text ?? "").provider ?? []);
      const candidates = (named.length > 0 ? named : inUse).filter((name) => !isAgent(name));
      const owner = candidates.includes("local") ? "local" : candidates[0];
      if (!layer.baseUrl || owner !== provider) return undefined;
      return { text: layer.baseUrl, source: layer.nameOf.baseUrl };
    });
    return (
      flags ?? environment ?? inVariable(PROVIDERS[provider].urlVariable) ?? (config && { ...config, untrusted: true })
    );
  }

  address(provider: ProviderName, inUse: InUse): { url: string; untrusted?: boolean } {
    const { defaultUrl } = PROVIDERS[provider];
    const given = this.givenAddress(provider, inUse);
    if (!given && defaultUrl) return { url: defaultUrl };
    // Other tools are pointed at a compatible server through OpenAI's variable.
    const chosen = given ?? inVariable(PROVIDERS.openai.urlVariable);
    if (!chosen) {
      throw usageError("local needs the address of its server. Add --base-url, such as http://localhost:11434/v1.");
    }
    const url = baseUrl(chosen.text.trim(), chosen.source, provider);
    return { url, untrusted: chosen.untrusted && !isLoopback(url) };
  }

  async endpoint({ provider, id }: ModelSpec, inUse: InUse): Promise<ModelName> {
    if (isAgent(provider)) {
      // Ignoring it would send the screenshots elsewhere than the user thinks.
      if (this.layers[0].baseUrl && inUse.every(isAgent))
        throw usageError(`--base-url does not apply to ${provider}, which calls its own service. Leave it out.`);
      await requireInstalled(provider);
      return { provider, model: id };
    }
    const address = this.address(provider, inUse);
    const key = await findKey(provider);
    if (!key && PROVIDERS[provider].defaultUrl) {
      throw new ProofwalkError(`There is no key for ${provider}. ${howToGiveKey(provider)}`);
    }
    if (key && address.untrusted) {
      throw usageError(
        `proofwalk.config.json would send your key to ${hostOf(address)}. If you mean that, pass it as --base-url.`,
      );
    }
    const store = this.layers.find((layer) => layer.store !== undefined)?.store ?? true;
    return { provider, model: id ?? PROVIDERS[provider].defaultModel, url: address.url, ...key, store };
  }
}
