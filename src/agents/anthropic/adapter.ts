import type Anthropic from "@anthropic-ai/sdk";
import { type AnthropicClient, anthropicImage } from "../../models/clients/anthropic.js";
import { translate } from "../model/action-table.js";
import type { ModelMessage, ProviderAdapter, ToolCall } from "../model/conversation.js";
import { hostedAdapter } from "../model/hosted.js";
import { intentIn, ownTools } from "../model/own-tools.js";
import { ANTHROPIC_ACTIONS } from "./actions.js";

const OFF = { enabled: false };

function callOf({ id, name, input, toolset_name }: Anthropic.ToolUseBlock): ToolCall {
  return {
    id,
    name,
    builtIn: toolset_name === "computer",
    intent: intentIn(input),
    act: (builder) => translate(ANTHROPIC_ACTIONS, name, input, builder),
  };
}

/**
 * The screen goes in the last result, since text after the results makes the model end its turn with an empty reply.
 * An error may hold only text, so there the picture alone comes after it.
 */
function content({ results, text, picture }: ModelMessage): Anthropic.ContentBlockParam[] {
  const [words, image] = [{ type: "text" as const, text }, anthropicImage(picture)];
  const last = results.at(-1);
  if (!last) return [words, image];
  const screen = last.failed ? [words] : [words, image];
  const answers = results.map(
    (result): Anthropic.ToolResultBlockParam => ({
      type: "tool_result",
      tool_use_id: result.call.id,
      ...(result.call.builtIn && { toolset_name: "computer" }),
      ...(result.failed && { is_error: true }),
      content: [{ type: "text", text: result.text }, ...(result === last ? screen : [])],
    }),
  );
  return last.failed ? [...answers, image] : answers;
}

export function anthropicAdapter(client: AnthropicClient): ProviderAdapter {
  const tools: Anthropic.ToolUnion[] = [
    { type: "computer_toolset_20260801", configs: { zoom: OFF, cursor_position: OFF, hold_key: OFF } },
    ...ownTools().map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
  ];
  // The whole conversation is sent each turn. Caching saves most of the cost, but keeps a copy on their servers.
  const cache = client.endpoint.store && { cache_control: { type: "ephemeral" as const } };
  return hostedAdapter<Anthropic.MessageParam>({
    endpoint: client.endpoint,
    units: "pixels",
    chained: false,
    async send(message, { system, history }, signal) {
      const sent: Anthropic.MessageParam = { role: "user", content: content(message) };
      const reply = await client.send({ system, tools, messages: history.before([sent]), ...cache }, signal);
      const calls = reply.raw.content.filter((block) => block.type === "tool_use").map(callOf);
      const incomplete = reply.raw.stop_reason === "tool_use" && calls.length === 0;
      return { ...reply, calls, incomplete, items: [sent, { role: "assistant", content: reply.raw.content }] };
    },
  });
}
