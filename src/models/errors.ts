import { ProofwalkError } from "../core/errors.js";
import { quote } from "../core/text.js";
import { type Endpoint, endpointName, hostOf, type ModelName, PROVIDERS } from "./catalog.js";

/**
 * - `transient`: the same request may work later.
 * - `request`: the service will not take this request, but may take another.
 * - `setup`: no request will work until the user changes something.
 */
type ErrorKind = "transient" | "request" | "setup";

export class ModelError extends ProofwalkError {
  constructor(
    readonly kind: ErrorKind,
    readonly problem: string,
    readonly remedy: string,
    /** How long the service asked us to wait. */
    readonly waitMs?: number,
  ) {
    super(`${problem}. ${remedy}`);
  }
}

interface HttpFailure {
  status: number;
  headers: Headers;
  body: string;
}

const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error/i;
const NO_QUOTA = /insufficient_quota|billing_error|billing_hard_limit|credit balance|spend(ing)? (cap|limit)/i;
const NO_QUOTA_TODAY = /PerDay|per day|limit: 0\b/i;
const NO_MODEL = /model_not_found|(unknown|invalid|no such) model|model\b[^.]{0,80}(not found|does not exist)/i;
const NO_VISION = /mmproj|image input is not supported|not (a )?multimodal|does not support (image|vision)/i;

/** A service's message, quoted and shortened, without the API key that some services echo. */
export function quoteServiceText(text: string, { key }: ModelName): string {
  const hidden = key ? text.replaceAll(key, "[key]") : text;
  return quote(hidden.replace(/\b(sk-|AIza)[\w*.-]{6,}/g, "[key]"), 300);
}

function messageIn(body: string): string {
  try {
    const parsed = [JSON.parse(body)].flat()[0];
    const message = parsed?.error?.message ?? parsed?.error ?? parsed?.message ?? parsed?.detail;
    return typeof message === "string" ? message : body;
  } catch {
    return body;
  }
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The wait that a service asks for: in a header, in Google's `retryDelay`, or in the words of its message. */
export function retryAfterMs({ headers, body }: Omit<HttpFailure, "status">): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const words = /(?:"retryDelay"\s*:\s*"|(?:retry|try again) (?:in|after) )((?:[\d.]+ ?(?:ms|s|m|h))+)/i.exec(body);
  const parts = [...(words?.[1] ?? "").toLowerCase().matchAll(/([\d.]+) ?(ms|s|m|h)/g)];
  const waits = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    words ? parts.reduce((total, [, amount, unit = "s"]) => total + Number(amount) * (UNIT_MS[unit] ?? 0), 0) : NaN,
  ];
  return waits.find((wait) => wait >= 0);
}

function keyRemedy({ provider }: Endpoint): string {
  return `Put a valid key in ${PROVIDERS[provider].keyVariables.at(-1)}, or run "proofwalk auth set ${provider}".`;
}

export function httpError(failure: HttpFailure, endpoint: Endpoint): ModelError {
  const { status, body } = failure;
  const host = hostOf(endpoint);
  const said = body.trim() ? `HTTP ${status}: ${quoteServiceText(messageIn(body), endpoint)}` : `HTTP ${status}`;
  const otherModel = `Name another with --model ${endpoint.provider}:<id> or --critic ${endpoint.provider}:<id>`;
  if (status === 401 || BAD_KEY.test(body)) {
    const problem = endpoint.key ? `refused the key in ${endpoint.keySource}` : "asks for a key";
    return new ModelError("setup", `${host} ${problem} (HTTP ${status})`, keyRemedy(endpoint));
  }
  if (status === 402 || NO_QUOTA.test(body) || (status === 429 && NO_QUOTA_TODAY.test(body))) {
    const remedy = "Check the account's plan and billing, or use another key or --model.";
    return new ModelError("setup", `The ${endpoint.provider} account has no quota left (${said})`, remedy);
  }
  if (NO_VISION.test(body)) {
    const problem = `${endpointName(endpoint)} takes no pictures (${said})`;
    return new ModelError("setup", problem, "Serve a vision model, with its projector (mmproj) loaded.");
  }
  if (status === 404 || (status < 429 && NO_MODEL.test(body))) {
    const problem = `${host} does not know the model ${quote(endpoint.model)} (${said})`;
    return new ModelError("setup", problem, `${otherModel}, or check --base-url.`);
  }
  if (status === 403) {
    return new ModelError("setup", `${host} denied access (${said})`, "Check what the key and its project may use.");
  }
  if (status === 408 || status === 429 || status >= 500) {
    const remedy = "Try again later, or choose another --model.";
    return new ModelError("transient", `${host} answered ${said}`, remedy, retryAfterMs(failure));
  }
  if (status < 400) {
    return new ModelError("setup", `${host} redirects (${said})`, "Give the address that it leads to as --base-url.");
  }
  const remedy = `The model may not support pictures or this tool. ${otherModel}.`;
  return new ModelError("request", `${host} rejected the request to ${endpointName(endpoint)} (${said})`, remedy);
}

/** For a reply that came with HTTP 200 and says that the model failed or declined. */
export function replyError(endpoint: ModelName, what: string, detail?: string | null): ModelError {
  const problem = `${endpointName(endpoint)} ${what}${detail ? `: ${quoteServiceText(detail, endpoint)}` : ""}`;
  return new ModelError("request", problem, "Try again, reword the mission, or choose another --model.");
}
