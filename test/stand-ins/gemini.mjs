import { isDeepStrictEqual } from "node:util";
import { answersMatch, checkedImage, demand, functionCall, GRID, onlyKeys, placed, portableSchema } from "./rules.mjs";

const LIMITS = { edge: 3072, patch: 1, patches: 3072 * 3072 };
const STATUS = { 400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE" };
const failure = (status, message, details) => ({
  status,
  body: { error: { code: status, message, status: STATUS[status] ?? "INTERNAL", details } },
});

function checkResults(steps, results) {
  const calls = steps.filter((step) => step.type === "function_call");
  answersMatch(
    calls.map((call) => call.id),
    results.map((result) => result.call_id),
  );
  for (const result of results) {
    const call = calls.find(({ id }) => id === result.call_id);
    const said = JSON.parse(result.result.find((part) => part.type === "text").text);
    demand(result.name === call.name, "The result does not have the name of its call.");
    demand(typeof said.url === "string", "The function response must hold the URL of the page.");
    const shows = /^(act|note_finding)$/.test(call.name) || result.result[0].mime_type === "image/png";
    demand(shows, "Computer Use Model requires function response to contain an image of mime_type image/png.");
    const asked = call.arguments.safety_decision?.decision === "require_confirmation";
    demand(asked === (said.safety_acknowledgement === true), "A safety decision, and only that, must be acknowledged.");
  }
}

/** The steps of the model's last turn, from what the service stored or from the history that was sent again. */
function lastTurn(body, input, memory) {
  if (body.previous_interaction_id) {
    demand(body.store !== false, "previous_interaction_id cannot be used with store: false.");
    const previous = memory.get(body.previous_interaction_id);
    demand(previous?.request.store !== false && previous, "The previous interaction was not found.", 404);
    return previous;
  }
  const signature = input.findLast((step) => step.type === "thought")?.signature;
  const previous = memory.get(signature?.replace("signed-", ""));
  demand(previous || !input.some((step) => /^function_/.test(step.type)), "A call lacks its thought signature.");
  if (!previous) return undefined;
  const from = input.findLastIndex((step) => step.type === "thought");
  demand(
    isDeepStrictEqual(input.slice(from, from + previous.steps.length), previous.steps),
    "A model turn was changed.",
  );
  demand(input[0].type === "user_input", "The history must begin with the user's input.");
  input.splice(0, from + previous.steps.length);
  return previous;
}

function callOf(gesture) {
  if (gesture.click) return { name: "click", args: { ...placed(gesture.click, GRID), intent: gesture.intent } };
  if (gesture.type) return { name: "type", args: { text: gesture.type, intent: gesture.intent } };
  if (gesture.key) return { name: "press_key", args: { key: gesture.key } };
  return gesture.look ? { name: "take_screenshot", args: {} } : functionCall(gesture);
}

export const gemini = {
  path: "/v1beta/interactions",
  base: "",
  keyVariable: "GEMINI_API_KEY",
  urlVariable: "GOOGLE_GEMINI_BASE_URL",
  keyIn: (headers) => headers["x-goog-api-key"],
  failure,
  faults: {
    key: failure(400, "API key not valid. Please pass a valid API key.", [{ reason: "API_KEY_INVALID" }]),
    quota: failure(429, "You exceeded your current quota.", [
      { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel-FreeTier" }] },
    ]),
    model: failure(404, "That model is not found for API version v1beta."),
    busy: (seconds) => ({
      status: 429,
      body: { error: { code: "too_many_requests", message: `Slow down. Please retry in ${seconds}s.` } },
    }),
  },
  box: ([left, top, right, bottom]) => [top, left, bottom, right].map((fraction) => Math.round(fraction * 1000)),

  async read(body, memory) {
    onlyKeys(body, "model input tools system_instruction previous_interaction_id store stream response_format", "");
    demand(JSON.stringify(body).length < 20_000_000, "The request is over 20 MB.");
    const input = [...body.input];
    const previous = lastTurn(body, input, memory);
    const results = input.filter((step) => step.type === "function_result");
    checkResults(previous?.steps ?? [], results);
    for (const field of previous ? ["tools", "system_instruction"] : []) {
      demand(isDeepStrictEqual(body[field], previous.request[field]), `${field} must be sent with every turn.`);
    }
    const schema = body.response_format?.schema;
    const computer = body.tools?.find((tool) => tool.type === "computer_use");
    demand(schema || /^(browser|mobile|desktop)$/.test(computer?.environment), "computer_use needs an environment.");
    if (schema) portableSchema(schema);
    const parts = input.flatMap((step) => step.result ?? step.content ?? step);
    const images = parts.filter((part) => part.type === "image");
    const pictures = await Promise.all(images.map((image) => checkedImage(image.data, image.mime_type, LIMITS)));
    const texts = parts.filter((part) => part.type === "text").map((part) => part.text);
    const words = results.length > 0 ? texts.flatMap((text) => Object.values(JSON.parse(text))) : texts;
    return { system: body.system_instruction, text: words.join("\n"), picture: pictures.at(-1), schema };
  },

  reply({ gestures = [], say, short }, { body, id }, memory) {
    const calls = gestures.map((gesture, index) => {
      const { name, args } = callOf(gesture);
      const safety = gesture.ask && { safety_decision: { decision: "require_confirmation", explanation: gesture.ask } };
      return { type: "function_call", id: `${id}-${index}`, name, arguments: { ...args, ...safety } };
    });
    const output = say === undefined ? [] : [{ type: "model_output", content: [{ type: "text", text: say }] }];
    const steps = JSON.parse(JSON.stringify([{ type: "thought", signature: `signed-${id}` }, ...output, ...calls]));
    memory.set(id, { request: body, steps });
    return {
      ...(body.store !== false && { id }),
      object: "interaction",
      status: short ? "incomplete" : calls.length > 0 ? "requires_action" : "completed",
      steps,
      usage: { total_input_tokens: 1000, total_output_tokens: 60, total_thought_tokens: 40, total_tokens: 1100 },
    };
  },
};
