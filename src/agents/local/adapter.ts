import { z } from "zod";
import type { VisionModel } from "../../models/vision.js";
import { corners } from "../critic/answers.js";
import { claimFields } from "../critic/claim.js";
import { type ActionTable, defineAction, numeric, translate } from "../model/action-table.js";
import type { ProviderAdapter, ToolCall } from "../model/conversation.js";
import { actSchema, NUMBERED, OWN_TOOLS } from "../model/own-tools.js";
import { type LocalAnswer, readAnswer } from "./answer.js";

/** Characters of legend and of past steps that fit beside the picture in a context of 4k tokens. */
const LOCAL_CONTEXT_CHARS = 2400;
/** A coding agent has a large context, and these are all that it remembers of earlier turns. */
const AGENT_CONTEXT_CHARS = 16_000;

const ACTIONS: ActionTable = {
  ...NUMBERED,
  press_point: defineAction({ point: z.tuple([numeric, numeric]) }, (builder, { point }) =>
    builder.press(builder.at(...point)),
  ),
  drag: defineAction({ point: corners }, (builder, { point: [x, y, toX, toY] }) =>
    builder.drag([builder.at(x, y), builder.at(toX, toY)]),
  ),
  note: defineAction({ text: claimFields.summary, number: z.unknown().optional() }, (builder, { text, number }) =>
    translate(OWN_TOOLS, "note_finding", { summary: text, number }, builder),
  ),
};

const format = {
  name: "next_action",
  schema: actSchema([...Object.keys(ACTIONS), "done"], { point: { type: "array", items: { type: "number" } } }),
};

function callOf(answer: LocalAnswer): ToolCall {
  const pointOnly =
    answer.action === "press" && !answer.number && Array.isArray(answer.point) && answer.point.length > 0;
  const name = pointOnly ? "press_point" : answer.action;
  return {
    id: "",
    name,
    builtIn: false,
    intent: answer.intent,
    act: (builder) => translate(ACTIONS, name, answer, builder),
  };
}

/** For a model with no computer tool, which answers in JSON. Each turn stands alone, with one picture and the steps so far in words: that fits any server's context. */
export function jsonAdapter(model: VisionModel): ProviderAdapter {
  return {
    endpoint: model.endpoint,
    units: model.boxStyle.units,
    promptName: "planner-json",
    maxChars: model.endpoint.provider === "local" ? LOCAL_CONTEXT_CHARS : AGENT_CONTEXT_CHARS,
    begin: (system) => ({
      full: true,
      async send({ text, picture }, signal) {
        const { raw, usage, flaw, text: words } = await model.ask({ system, text, picture, format }, signal);
        const answer = readAnswer(words);
        if (!answer)
          return { raw, usage, text: "", calls: [], flaw: flaw ?? "the reply was not one JSON object with an action" };
        if (answer.action !== "done") return { raw, usage, text: "", calls: [callOf(answer)] };
        return { raw, usage, text: String(answer.text || answer.intent || ""), calls: [] };
      },
    }),
  };
}
