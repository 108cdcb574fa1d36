// As strict as Ollama, llama.cpp, LM Studio and vLLM put together.
import { checkedDataUrl, demand, GRID, onlyKeys, placed, portableSchema } from "./rules.mjs";

const LIMITS = { edge: 1344, patch: 28, patches: 1400 };
const CONTEXT_TOKENS = 4096;
const failure = (status, message) => ({ status, body: { error: message } });

/** One action a turn, so of several gestures only the first is answered with. */
export function answerOf({ click, type, key, act, note, call, intent = "" }, extent = GRID) {
  const blank = { intent, number: 0, text: "", point: [] };
  if (click) return { ...blank, action: "press_point", point: Object.values(placed(click, extent)) };
  if (type || key) return { ...blank, action: type ? "type" : "key", text: type ?? key };
  if (note) return { ...blank, action: "note", text: note.summary, number: note.number ?? 0 };
  return { ...blank, action: call?.name ?? "wait", ...call?.args, ...act };
}

export const local = {
  path: "/v1/chat/completions",
  base: "/v1",
  keyVariable: "PROOFWALK_LOCAL_API_KEY",
  urlVariable: "PROOFWALK_BASE_URL",
  keyIn: (headers) => headers.authorization?.replace("Bearer ", ""),
  failure,
  faults: {
    key: failure(401, "Unauthorized"),
    quota: failure(402, "Payment required"),
    model: failure(404, 'model "that one" not found, try pulling it first'),
    busy: (seconds) => ({ ...failure(503, "Loading model"), headers: { "retry-after": String(seconds) } }),
  },
  box: (box) => box.map((fraction) => Math.round(fraction * 1000)),

  async read(body) {
    onlyKeys(body, "model messages max_tokens response_format", "");
    demand(body.response_format?.type !== "json_object", "'response_format.type' must be 'json_schema' or 'text'");
    const schema = body.response_format?.json_schema.schema;
    if (schema) portableSchema(schema);
    const [{ content: system }, ...messages] = body.messages;
    const parts = messages.flatMap((message) => message.content);
    const images = parts.filter((part) => part.type === "image_url");
    demand(images.length === 1, "At most 1 image may be provided in one prompt.");
    const picture = await checkedDataUrl(images[0].image_url.url, LIMITS);
    const text = parts.map((part) => part.text ?? "").join("\n");
    const tokens = (system.length + text.length) / 3.5 + (picture.width * picture.height) / 28 ** 2;
    demand(tokens < CONTEXT_TOKENS - 200, "The request exceeds the available context size.");
    return { system, text, picture, schema: schema?.properties.action ? undefined : schema };
  },

  reply({ gestures = [], say, short, words }, { id, schema, body }) {
    const answer = gestures[0] ? answerOf(gestures[0]) : answerOf({ act: { action: "done", text: say } });
    const whole = words ?? (schema ? say : JSON.stringify(answer));
    const message = { role: "assistant", content: short ? whole.slice(0, whole.length / 2) : whole };
    // Ollama's plain qwen3-vl tags think until the tokens run out.
    const thinks = /^qwen3-vl(:\d+b)?$/.test(body.model);
    if (thinks) Object.assign(message, { content: "", reasoning: "Let me look at the picture first." });
    const choices = [{ index: 0, finish_reason: short || thinks ? "length" : "stop", message }];
    return { id, object: "chat.completion", choices, usage: { prompt_tokens: 1000, completion_tokens: 100 } };
  },
};
