// What the computer-use APIs of the hosted providers have in common.
import type { Capabilities } from "../../core/executor.js";
import type { Endpoint } from "../../models/catalog.js";
import type { Units } from "../../models/picture.js";
import { History, type ModelMessage, type ModelReply, type ProviderAdapter, type ToolCall } from "./conversation.js";

/** Characters of legend and of past steps. It bounds the cost of a turn; the context could hold more. */
const MAX_CONTEXT_CHARS = 6000;

interface HostedReply<Item, C extends ToolCall> extends ModelReply<C> {
  /** The message and the reply, as the history keeps them. */
  items: Item[];
  /** The provider's id for the reply. */
  id?: string;
  /** The reply announces a call that is missing or has no name. */
  incomplete?: boolean;
}

interface HostedApi<Item, C extends ToolCall> {
  endpoint: Endpoint;
  units: Units;
  /** The provider keeps the history, and each request names the reply before it. */
  chained: boolean;
  send(
    message: ModelMessage<C>,
    conversation: { system: string; surface: Capabilities["surface"]; history: History<Item> },
    signal: AbortSignal,
  ): Promise<HostedReply<Item, C>>;
}

export function hostedAdapter<Item, C extends ToolCall = ToolCall>(api: HostedApi<Item, C>): ProviderAdapter<C> {
  const { endpoint, units, chained } = api;
  return {
    endpoint,
    units,
    promptName: "planner-tools",
    maxChars: MAX_CONTEXT_CHARS,
    begin(system, surface) {
      const history = new History<Item>(chained);
      let endedEmpty = false;
      return {
        get full() {
          return endedEmpty || history.full;
        },
        async send(message, signal) {
          const { items, id, incomplete, ...reply } = await api.send(message, { system, surface, history }, signal);
          const unanswerable = reply.calls.some((call) => !call.id || (chained && !id));
          let flaw = reply.flaw ?? (incomplete || unanswerable ? "the reply held an incomplete call" : undefined);
          // A model that ended its turn with nothing does so again if asked the same, so the conversation is given up.
          endedEmpty = !flaw && reply.calls.length === 0 && !reply.text.trim();
          if (endedEmpty) flaw = "the reply was empty";
          if (!flaw) history.add(items, id);
          return { ...reply, flaw };
        },
      };
    },
  };
}
