import type { Interactions } from "@google/genai";
import { z } from "zod";
import type { Capabilities } from "../../core/executor.js";
import { type GeminiClient, geminiImage } from "../../models/clients/gemini.js";
import { translate } from "../model/action-table.js";
import type { ModelMessage, ProviderAdapter, ToolCall } from "../model/conversation.js";
import { hostedAdapter } from "../model/hosted.js";
import { intentIn, OWN_TOOLS, ownTools } from "../model/own-tools.js";
import { GEMINI_ACTIONS } from "./actions.js";

const safetySchema = z.object({ decision: z.string().catch(""), explanation: z.string().catch("") });

function safetyOf(decided: unknown): Pick<ToolCall, "question" | "blocked"> {
  if (decided === undefined || decided === null) return {};
  const { decision, explanation } = safetySchema.catch({ decision: "", explanation: "" }).parse(decided);
  if (/^(regular|allowed)$/i.test(decision)) return {};
  const why = explanation || "It gives no reason.";
  return decision === "require_confirmation" ? { question: why } : { blocked: why };
}

function callOf({ id, name, arguments: input }: Interactions.FunctionCallStep): ToolCall {
  return {
    id,
    name,
    builtIn: !Object.hasOwn(OWN_TOOLS, name),
    intent: intentIn(input),
    ...safetyOf(input?.safety_decision),
    act: (builder) => translate(GEMINI_ACTIONS, name, input, builder),
  };
}

function answers({ results, text, picture, location }: ModelMessage): Interactions.Step[] {
  return results.map(({ call, failed, text: result }, index) => {
    const last = index === results.length - 1;
    const body = {
      url: location,
      [failed ? "error" : "result"]: result,
      ...(last && { now: text }),
      ...(call.question !== undefined && { safety_acknowledgement: true }),
    };
    return {
      type: "function_result",
      call_id: call.id,
      name: call.name,
      ...(failed && { is_error: true }),
      // The service is reported to find the screenshot only if it comes first.
      result: [...(last || call.builtIn ? [geminiImage(picture)] : []), { type: "text", text: JSON.stringify(body) }],
    };
  });
}

function toolsFor(environment: Capabilities["surface"]): Interactions.Tool[] {
  // These two would leave the app under test.
  const excluded = environment === "mobile" && { excluded_predefined_functions: ["open_app", "list_apps"] };
  const own = ownTools().map((tool) => ({ type: "function" as const, ...tool }));
  return [{ type: "computer_use", environment, ...excluded }, ...own];
}

export function geminiAdapter(client: GeminiClient): ProviderAdapter {
  const { store } = client.endpoint;
  return hostedAdapter<Interactions.Step>({
    endpoint: client.endpoint,
    units: "grid",
    chained: store,
    async send(message, { system, surface, history }, signal) {
      const isFirst = message.results.length === 0;
      const content = [{ type: "text" as const, text: message.text }, geminiImage(message.picture)];
      const sent: Interactions.Step[] = isFirst ? [{ type: "user_input", content }] : answers(message);
      const input = isFirst ? content : history.before(sent);
      const request = { system_instruction: system, tools: toolsFor(surface), input, store };
      const { steps, ...reply } = await client.send({ ...request, previous_interaction_id: history.previous }, signal);
      const { id, status } = reply.raw;
      const calls = steps.filter((step) => step.type === "function_call").map(callOf);
      const incomplete = calls.some((call) => !call.name) || (status === "requires_action" && calls.length === 0);
      const items = [...sent, ...steps.filter((step) => step.type !== "user_input")];
      return { ...reply, calls, incomplete, items, id };
    },
  });
}
