// The services behind Claude Code and Codex, as far as those programs need them. What is checked here is what
// proofwalk promises: the picture arrives, and the agent has no tool that reaches the machine.
import { anthropic } from "./anthropic.mjs";
import { answerOf } from "./local.mjs";
import { openai } from "./openai.mjs";
import { checkedDataUrl, checkedImage, demand, portableSchema } from "./rules.mjs";

const LIMITS = { edge: 1600, patch: 28, patches: 2000 };

const eventStream = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

function answerText({ gestures = [], say }, { schema, picture }) {
  return schema ? say : JSON.stringify(answerOf(gestures[0] ?? { act: { action: "done", text: say } }, picture));
}

function seen(system, parts, picture, schema) {
  portableSchema(schema);
  const text = parts.map((part) => part.text ?? "").join("\n");
  return { system, text, picture, schema: schema.properties.action ? undefined : schema };
}

function onlyTools(tools, allowed) {
  for (const { name, type } of tools) demand(allowed.includes(name), `The agent was given the tool ${name ?? type}.`);
}

const final = (fault) => ({ ...fault, headers: { "x-should-retry": "false" } });

export const claudeCode = {
  ...anthropic,
  contentType: "text/event-stream",
  faults: { key: final(anthropic.faults.key), quota: final(anthropic.failure(429, "You have reached your limit.")) },

  async read({ tools, system, messages }) {
    onlyTools(tools, ["StructuredOutput", "DeferredToolPlaceholder"]);
    const parts = messages.flatMap((message) => message.content);
    const { data, media_type } = parts.find((part) => part.type === "image")?.source ?? {};
    const { input_schema } = tools.find(({ name }) => name === "StructuredOutput");
    return seen(system.at(-1).text, parts, await checkedImage(data, media_type, LIMITS), input_schema);
  },

  reply: (turn, request) =>
    eventStream([
      {
        type: "message_start",
        message: {
          id: request.id,
          type: "message",
          role: "assistant",
          model: request.body.model,
          content: [],
          usage: { input_tokens: 1000, output_tokens: 0 },
        },
      },
      {
        type: "content_block_start",
        index: 0,
        content_block: { type: "tool_use", id: `toolu_${request.id}`, name: "StructuredOutput", input: {} },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: { type: "input_json_delta", partial_json: answerText(turn, request) },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 100 } },
      { type: "message_stop" },
    ]),
};

export const codex = {
  ...openai,
  contentType: "text/event-stream",
  faults: {
    key: openai.faults.key,
    quota: openai.failure(429, "The usage limit has been reached.", "usage_limit_reached"),
  },

  async read({ tools = [], instructions, input, text }) {
    const offered = [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap((tool) => tool.tools ?? tool);
    // Codex cannot be made to leave `exec` and `wait` out. They fail when called, since their host is turned off.
    onlyTools(offered, ["exec", "wait", "send_message_to_user_async"]);
    const parts = input.flatMap((item) => item.content ?? (item.output ? { text: JSON.stringify(item.output) } : []));
    const picture = await checkedDataUrl(parts.find((part) => part.image_url)?.image_url, LIMITS);
    return seen(instructions ?? parts[0].text, parts, picture, text.format.schema);
  },

  reply(turn, request) {
    const { id } = request;
    const item = turn.exec
      ? { type: "custom_tool_call", call_id: `call_${id}`, namespace: "functions", name: "exec", input: turn.exec }
      : {
          type: "message",
          id: `msg_${id}`,
          role: "assistant",
          content: [{ type: "output_text", text: answerText(turn, request) }],
        };
    return eventStream([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      {
        type: "response.completed",
        response: { id, usage: { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 } },
      },
    ]);
  },
};
