import type { Interactions } from "@google/genai";
import { z } from "zod";
import type { Capabilities } from "../../core/executor.js";
import { type GeminiClient, geminiImage } from "../../models/clients/gemini.js";
import type { Call, Dialect, Message } from "../model/conversation.js";
import { hostedDialect } from "../model/hosted.js";
import { intentIn, OWN_TOOLS, ownTools } from "../model/own-tools.js";
import { say } from "../model/vocabulary.js";
import { GEMINI_ACTIONS } from "./actions.js";

const safetySchema = z.object({ decision: z.string().catch(""), explanation: z.string().catch("") });

function safetyOf(decided: unknown): Pick<Call, "question" | "blocked"> {
  if (decided === undefined || decided === null) return {};
  const { decision, explanation } = safetySchema.catch({ decision: "", explanation: "" }).parse(decided);
  const why = explanation || "It gives no reason.";
  return decision === "require_confirmation" ? { question: why } : { blocked: why };
}

function callOf({ id, name, arguments: input }: Interactions.FunctionCallStep): Call {
  return {
    id,
    name,
    builtIn: !Object.hasOwn(OWN_TOOLS, name),
    intent: intentIn(input),
    ...safetyOf(input?.safety_decision),
    act: (hands) => say(GEMINI_ACTIONS, name, input, hands),
  };
}

function answers({ results, text, picture, location }: Message): Interactions.Step[] {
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
      result: [{ type: "text", text: JSON.stringify(body) }, ...(last || call.builtIn ? [geminiImage(picture)] : [])],
    };
  });
}

function toolsFor(environment: Capabilities["surface"]): Interactions.Tool[] {
  // These two would leave the app under test.
  const excluded = environment === "mobile" && { excluded_predefined_functions: ["open_app", "list_apps"] };
  const own = ownTools().map((tool) => ({ type: "function" as const, ...tool }));
  return [{ type: "computer_use", environment, ...excluded }, ...own];
}

export function geminiDialect(client: GeminiClient): Dialect {
  const { store } = client.endpoint;
  return hostedDialect<Interactions.Step>({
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
