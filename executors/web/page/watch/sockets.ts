// Holds back WebSocket messages, which the browser cannot pause as it does requests.
import { isDevSocket } from "../../../../src/core/dev-server.js";
import type { HoldReason, MessageRules } from "../../../../src/core/requests.js";
import { isLoopback } from "../../../../src/core/target.js";
import type { ActionEffects } from "../../messages.js";
import { type ActionScope, causeNow } from "./cause.js";
import { patch } from "./patch.js";

/** Socket.IO's own packets, and pings by any other name. */
const HEARTBEAT = /^\s*(\d{1,2}|2probe|ping|pong)?\s*$|^.{0,80}"(ping|pong|heartbeat|connection_init)".{0,40}$/is;
const GRAPHQL_READ = /"query":\s*"\s*(query\b|subscription\b|\{)/;

const rulesOf = new WeakMap<ActionScope, MessageRules>();
let latest: MessageRules | undefined;
const told = new Map<string, ActionEffects["messages"][number]>();

export function setMessageRules(scope: ActionScope, rules: MessageRules | undefined): void {
  latest = rules;
  if (rules) rulesOf.set(scope, rules);
}

export function takeMessages(): ActionEffects["messages"] {
  const messages = [...told.values()];
  told.clear();
  return messages;
}

const onlyReads = (data: unknown): boolean =>
  typeof data === "string" && (HEARTBEAT.test(data) || (GRAPHQL_READ.test(data) && !/\bmutation\b/.test(data)));

/** A message that an earlier action put off with a timer is judged as that action's. */
function reasonToHold(url: string): HoldReason | undefined {
  const { scope } = causeNow();
  const local = (scope && rulesOf.get(scope)?.local) ?? latest?.local;
  return isLoopback(url) ? local : latest?.remote ? "write" : local;
}

export function guardSockets(): void {
  patch(WebSocket.prototype, "send", (proceed, { url, protocol }, [data]) => {
    if (!latest || onlyReads(data) || isDevSocket({ url, protocol })) return proceed();
    const held = reasonToHold(url);
    told.set(`${held} ${url}`, { url, held });
    return held ? undefined : proceed();
  });
}
