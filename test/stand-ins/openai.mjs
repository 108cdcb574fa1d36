import { isDeepStrictEqual } from "node:util";
import { answersMatch, checkedDataUrl, demand, functionCall, onlyKeys, placed, portableSchema } from "./rules.mjs";

const LIMITS = { edge: 6000, patch: 32, patches: 10_000 };
const failure = (status, message, code = null) => ({
  status,
  body: {
    error: { message, type: status < 500 ? (code ?? "invalid_request_error") : "server_error", param: null, code },
  },
});

function checkOutputs(output, answers) {
  const calls = output.filter((item) => item.type.endsWith("_call"));
  answersMatch(
    calls.map((call) => `${call.type}_output ${call.call_id}`),
    answers.map((answer) => `${answer.type} ${answer.call_id}`),
  );
  for (const answer of answers.filter(({ type }) => type === "computer_call_output")) {
    const pending = calls.find(({ call_id }) => call_id === answer.call_id).pending_safety_checks ?? [];
    demand(
      isDeepStrictEqual(answer.acknowledged_safety_checks ?? [], pending),
      "There are unacknowledged safety checks.",
    );
    demand(answer.output.type === "computer_screenshot", "A computer call is answered by a screenshot.");
  }
}

function lastTurn(body, input, memory) {
  if (body.previous_response_id) {
    const previous = memory.get(body.previous_response_id);
    demand(previous?.request.store !== false && previous, "Previous response not found.");
    return previous;
  }
  const from = input.findLastIndex((item) => item.type === "reasoning");
  demand(from >= 0 || !input.some((item) => item.call_id), "A call was provided without its reasoning item.");
  if (from < 0) return undefined;
  demand(input[from].encrypted_content, "Items are not persisted when store is set to false.", 404);
  const previous = memory.get(input[from].id.replace("rs_", ""));
  demand(isDeepStrictEqual(input.slice(from, from + previous.output.length), previous.output), "An item was changed.");
  input.splice(0, from + previous.output.length);
  return previous;
}

function actionOf(gesture, picture) {
  if (gesture.click) return { type: "click", button: "left", keys: null, ...placed(gesture.click, picture) };
  if (gesture.type) return { type: "type", text: gesture.type };
  if (gesture.key) return { type: "keypress", keys: gesture.key.toUpperCase().split("+") };
  if (gesture.call) return { type: gesture.call.name, ...gesture.call.args };
  return gesture.look && { type: "screenshot" };
}

/** Neighbouring gestures of the computer tool go in one batch. */
function callsOf(gestures, id, picture) {
  const items = [];
  for (const gesture of gestures) {
    const ids = { id: `item_${id}_${items.length}`, call_id: `call_${id}_${items.length}`, status: "completed" };
    const action = actionOf(gesture, picture);
    if (!action) {
      const { name, args } = functionCall(gesture);
      items.push({ ...ids, type: "function_call", name, arguments: JSON.stringify(args) });
      continue;
    }
    if (items.at(-1)?.type !== "computer_call") items.push({ ...ids, type: "computer_call", actions: [] });
    const batch = items.at(-1);
    batch.actions.push(action);
    if (gesture.ask) batch.pending_safety_checks = [{ id: `sc_${id}`, code: "sensitive_domain", message: gesture.ask }];
  }
  return items;
}

export const openai = {
  path: "/v1/responses",
  base: "/v1",
  keyVariable: "OPENAI_API_KEY",
  urlVariable: "OPENAI_BASE_URL",
  keyIn: (headers) => headers.authorization?.replace("Bearer ", ""),
  failure,
  faults: {
    key: failure(401, "Incorrect API key provided.", "invalid_api_key"),
    quota: failure(429, "You exceeded your current quota.", "insufficient_quota"),
    model: failure(400, "The requested model does not exist.", "model_not_found"),
    busy: (seconds) => ({
      ...failure(429, "Rate limit reached.", "rate_limit_exceeded"),
      headers: { "retry-after-ms": String(seconds * 1000) },
    }),
  },
  box: (box, { width, height }) => box.map((fraction, index) => Math.round(fraction * (index % 2 ? height : width))),

  async read(body, memory) {
    onlyKeys(body, "model input tools instructions previous_response_id store include text", "");
    const input = [...body.input];
    const previous = lastTurn(body, input, memory);
    const answers = input.filter((item) => item.type.endsWith("_call_output"));
    checkOutputs(previous?.output ?? [], answers);
    for (const field of previous ? ["tools", "instructions"] : []) {
      demand(isDeepStrictEqual(body[field], previous.request[field]), `${field} must be sent with every turn.`);
    }
    const schema = body.text?.format.schema;
    const computer = body.tools?.find((tool) => tool.type === "computer");
    demand(schema || computer, "The computer tool is missing.");
    if (computer) onlyKeys(computer, "type", "tools[0].");
    for (const strict of [schema, ...(body.tools ?? []).map((tool) => tool.parameters)])
      if (strict) portableSchema(strict);
    const parts = input.flatMap((item) => item.content ?? item.output);
    const inMessages = parts.filter((part) => part.type === "input_image");
    demand(inMessages.length <= (previous ? 0 : 1), "Computer tool cannot use multiple image inputs.");
    const images = parts.filter((part) => part.image_url);
    demand(
      images.every((image) => image.detail === "original"),
      "Without the original detail, the picture would be shrunk.",
    );
    const pictures = await Promise.all(images.map((image) => checkedDataUrl(image.image_url, LIMITS)));
    const text = parts.map((part) => (typeof part === "string" ? part : (part.text ?? ""))).join("\n");
    return { system: body.instructions, text, picture: pictures.at(-1) ?? previous?.picture, schema };
  },

  reply({ gestures = [], say, short }, { body, id, picture }, memory) {
    const sealed = body.include?.includes("reasoning.encrypted_content") && { encrypted_content: `sealed-${id}` };
    const content = [{ type: "output_text", text: say, annotations: [] }];
    const output = [
      { id: `rs_${id}`, type: "reasoning", summary: [], ...sealed },
      ...(say === undefined
        ? []
        : [{ id: `msg_${id}`, type: "message", role: "assistant", status: "completed", content }]),
      ...callsOf(gestures, id, picture),
    ];
    memory.set(id, { request: body, output, picture });
    const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
    return { id, object: "response", status: short ? "incomplete" : "completed", error: null, output, usage };
  },
};
