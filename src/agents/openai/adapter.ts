import type {
  ResponseComputerToolCall,
  ResponseInputItem,
  ResponseOutputItem,
  Tool,
} from "openai/resources/responses/responses";
import { z } from "zod";
import { type OpenAiClient, userMessage } from "../../models/clients/openai.js";
import { jsonIn } from "../../models/json-reply.js";
import { dataUrl } from "../../models/picture.js";
import { translate } from "../model/action-table.js";
import type { ModelMessage, ProviderAdapter, ToolCall } from "../model/conversation.js";
import { hostedAdapter } from "../model/hosted.js";
import { intentIn, OWN_TOOLS, ownTools } from "../model/own-tools.js";
import { OPENAI_ACTIONS } from "./actions.js";

interface OpenAiCall extends ToolCall {
  checks?: ResponseComputerToolCall.PendingSafetyCheck[];
}

const batchSchema = z.array(z.looseObject({ type: z.string() })).min(1);

function callsIn(item: ResponseOutputItem): OpenAiCall[] {
  if (item.type === "function_call") {
    const { call_id: id, name } = item;
    const input = jsonIn(String(item.arguments));
    return [
      {
        id,
        name,
        builtIn: false,
        intent: intentIn(input),
        act: (builder) => translate(OWN_TOOLS, name, input, builder),
      },
    ];
  }
  if (item.type !== "computer_call") return [];
  // Typed as required, and absent in real traffic.
  const checks = item.pending_safety_checks ?? [];
  const question = checks.map((check) => check.message || check.code || "It gives no reason.").join(" ");
  return [
    {
      id: item.call_id,
      name: "computer",
      builtIn: true,
      ...(checks.length > 0 && { checks, question }),
      act(builder) {
        const actions = batchSchema.parse(item.actions ?? (item.action && [item.action]));
        for (const action of actions) translate(OPENAI_ACTIONS, action.type, action, builder);
      },
    },
  ];
}

/**
 * The output of a computer call can only be a picture, so its verdicts follow in a message. With the computer tool, only
 * the first message may hold a picture, so after one of our functions the model must ask for a screenshot.
 */
function answers({ results, text, picture }: ModelMessage<OpenAiCall>): ResponseInputItem[] {
  const output = { type: "computer_screenshot", image_url: dataUrl(picture), detail: "original" } as const;
  const outputs = results.map(({ call, text: result }): ResponseInputItem => {
    if (!call.builtIn) return { type: "function_call_output", call_id: call.id, output: result };
    return { type: "computer_call_output", call_id: call.id, output, acknowledged_safety_checks: call.checks };
  });
  const verdicts = results.filter(({ call }) => call.builtIn).map((result) => result.text);
  const preface = verdicts.length > 0 ? verdicts : ["Take a screenshot to see the screen as it is now."];
  return [...outputs, userMessage([...preface, text].join("\n\n"))];
}

export function openAiAdapter(client: OpenAiClient): ProviderAdapter<OpenAiCall> {
  const { store } = client.endpoint;
  const own = ownTools().map((tool) => ({ type: "function" as const, strict: true, ...tool }));
  const tools: Tool[] = [{ type: "computer" }, ...own];
  // Reasoning that the service does not keep can only be sent back in its encrypted form.
  const include = store ? undefined : ["reasoning.encrypted_content" as const];
  return hostedAdapter<ResponseInputItem, OpenAiCall>({
    endpoint: client.endpoint,
    units: "pixels",
    chained: store,
    async send(message, { system, history }, signal) {
      const sent = message.results.length > 0 ? answers(message) : [userMessage(message.text, message.picture)];
      const request = { instructions: system, tools, input: history.before(sent), store, include };
      const reply = await client.send({ ...request, previous_response_id: history.previous }, signal);
      const { output, id } = reply.raw;
      return { ...reply, calls: output.flatMap(callsIn), items: [...sent, ...(output as ResponseInputItem[])], id };
    },
  });
}
