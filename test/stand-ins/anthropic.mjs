import { isDeepStrictEqual } from "node:util";
import { answersMatch, checkedImage, demand, functionCall, onlyKeys, placed, portableSchema } from "./rules.mjs";

/** The caps of the older models. */
const LIMITS = { edge: 1568, patch: 28, patches: 1568 };
const NOT_EXECUTED = "Not executed: an earlier computer action in this turn failed.";
const TYPES = { 401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error" };
const failure = (status, message) => ({
  status,
  body: {
    type: "error",
    error: { type: TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error"), message },
  },
});

/** A thinking block is signed over the whole conversation before it. */
function lastTurn({ messages, system, tools }, memory) {
  demand(
    messages.every(({ role }, index) => role === (index % 2 ? "assistant" : "user")) && messages.length % 2 === 1,
    "Roles must alternate, from user to user.",
  );
  if (messages.length === 1) return [];
  const { content } = messages.at(-2);
  const previous = memory.get(content[0].signature?.replace("signed-", ""));
  demand(isDeepStrictEqual(content, previous?.content), "Thinking blocks cannot be modified.");
  const { request } = previous;
  demand(
    isDeepStrictEqual([system, tools, messages.slice(0, -2)], [request.system, request.tools, request.messages]),
    "The conversation before a thinking block has changed.",
  );
  return content;
}

function checkResults(turn, blocks) {
  const calls = turn.filter((block) => block.type === "tool_use");
  const results = blocks.filter((block) => block.type === "tool_result");
  answersMatch(
    calls.map((call) => `${call.id} of ${call.toolset_name}`),
    results.map((result) => `${result.tool_use_id} of ${result.toolset_name}`),
  );
  demand(isDeepStrictEqual(blocks.slice(0, results.length), results), "tool_result blocks must come first.");
  // The service takes this, but its documentation says that the model then tends to answer with nothing.
  demand(results.length === 0 || blocks.every((block) => block.type !== "text"), "Text follows a tool_result.");
  for (const { is_error, content, toolset_name } of results) {
    const wording = !toolset_name || !/^Not /.test(content[0].text) || content[0].text === NOT_EXECUTED;
    demand(wording, "A skipped call is not answered in the toolset's words.");
    demand(!is_error || content.every((part) => part.type === "text"), "An error result may hold only text.");
  }
}

function callOf(gesture, picture) {
  if (gesture.click) return { name: "left_click", args: { coordinate: Object.values(placed(gesture.click, picture)) } };
  if (gesture.type) return { name: "type", args: { text: gesture.type } };
  if (gesture.key) return { name: "key", args: { text: gesture.key.replace("Enter", "Return") } };
  return gesture.look ? { name: "screenshot", args: {} } : functionCall(gesture);
}

const partsOf = ({ content }) => content.flatMap((block) => (block.type === "tool_result" ? block.content : block));

export const anthropic = {
  path: "/v1/messages",
  base: "",
  keyVariable: "ANTHROPIC_API_KEY",
  urlVariable: "ANTHROPIC_BASE_URL",
  keyIn: (headers) => headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", ""),
  failure,
  faults: {
    key: failure(401, "invalid x-api-key"),
    quota: failure(400, "Your credit balance is too low to access the Anthropic API."),
    model: failure(404, "model: that one"),
    busy: (seconds) => ({ ...failure(429, "Rate limited."), headers: { "retry-after": String(seconds) } }),
  },
  box: (box, { width, height }) => box.map((fraction, index) => Math.round(fraction * (index % 2 ? height : width))),

  async read(body, memory) {
    onlyKeys(body, "model max_tokens messages system tools output_config cache_control", "");
    demand(body.max_tokens > 0, "max_tokens: Field required");
    checkResults(lastTurn(body, memory), body.messages.at(-1).content);
    const schema = body.output_config?.format.schema;
    const toolset = body.tools?.find((tool) => tool.type === "computer_toolset_20260801");
    demand(schema || toolset, "The computer toolset is missing.");
    if (toolset) onlyKeys(toolset, "type configs", "tools.0.");
    if (schema) portableSchema(schema);
    const all = body.messages.flatMap(partsOf);
    demand(all.filter((part) => part.type === "image").length <= 100, "Too many images.");
    demand(!all.some((part) => part.text === ""), "Text content blocks must be non-empty.");
    const parts = partsOf(body.messages.at(-1));
    const sources = parts.filter((part) => part.type === "image").map((image) => image.source);
    const pictures = await Promise.all(sources.map((source) => checkedImage(source.data, source.media_type, LIMITS)));
    return {
      system: body.system,
      text: parts.map((part) => part.text ?? "").join("\n"),
      picture: pictures.at(-1),
      schema,
    };
  },

  reply({ gestures = [], say, short }, { body, id, picture }, memory) {
    const calls = gestures.map((gesture, index) => {
      const { name, args } = callOf(gesture, picture);
      const toolset = !gesture.act && !gesture.note && { toolset_name: "computer" };
      return {
        type: "tool_use",
        id: `toolu_${id}_${index}`,
        name,
        input: args,
        caller: { type: "direct" },
        ...toolset,
      };
    });
    const content = [
      { type: "thinking", thinking: "", signature: `signed-${id}` },
      ...(say === undefined ? [] : [{ type: "text", text: say }]),
      ...calls,
    ];
    memory.set(id, { request: body, content });
    const stop_reason = short ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
    const usage = { input_tokens: 400, cache_read_input_tokens: 600, output_tokens: 100 };
    return { id, type: "message", role: "assistant", content, stop_reason, usage };
  },
};
