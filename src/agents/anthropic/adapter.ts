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

/** Results come first. The screen is in the last of them, or after it if that is an error, which may hold only text. */
function content({ results, text, picture }: ModelMessage): Anthropic.ContentBlockParam[] {
  const screen = [{ type: "text" as const, text }, anthropicImage(picture)];
  const shownIn = results.at(-1)?.failed ? undefined : results.at(-1);
  const answers = results.map(
    (result): Anthropic.ToolResultBlockParam => ({
      type: "tool_result",
      tool_use_id: result.call.id,
      ...(result.call.builtIn && { toolset_name: "computer" }),
      ...(result.failed && { is_error: true }),
      content: [{ type: "text", text: result.text }, ...(result === shownIn ? screen : [])],
    }),
  );
  return shownIn ? answers : [...answers, ...screen];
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
