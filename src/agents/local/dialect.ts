import { z } from "zod";
import type { VisionModel } from "../../models/vision.js";
import { leadFields } from "../critic/lead.js";
import type { Call, Dialect } from "../model/conversation.js";
import { actSchema, NUMBERED, OWN_TOOLS } from "../model/own-tools.js";
import { numeric, say, type Vocabulary, word } from "../model/vocabulary.js";
import { type LocalAnswer, readAnswer } from "./answer.js";

/** Characters of legend and of past steps that fit beside the picture in a context of 4k tokens. */
const MAX_CONTEXT_CHARS = 2400;

const ACTIONS: Vocabulary = {
  ...NUMBERED,
  press_point: word({ point: z.tuple([numeric, numeric]) }, (hands, { point }) => hands.press(hands.at(...point))),
  note: word({ text: leadFields.summary, number: z.unknown().optional() }, (hands, { text, number }) =>
    say(OWN_TOOLS, "note_finding", { summary: text, number }, hands),
  ),
};

const format = {
  name: "next_action",
  schema: actSchema([...Object.keys(ACTIONS), "done"], { point: { type: "array", items: { type: "number" } } }),
};

function callOf(answer: LocalAnswer): Call {
  const pointOnly =
    answer.action === "press" && !answer.number && Array.isArray(answer.point) && answer.point.length > 0;
  const name = pointOnly ? "press_point" : answer.action;
  return { id: "", name, builtIn: false, intent: answer.intent, act: (hands) => say(ACTIONS, name, answer, hands) };
}

/** Each turn stands alone, with one picture and the steps so far in words: that fits any server's context. */
export function localDialect(model: VisionModel): Dialect {
  return {
    endpoint: model.endpoint,
    units: model.boxStyle.units,
    manual: "planner-json",
    room: MAX_CONTEXT_CHARS,
    begin: (system) => ({
      full: true,
      async send({ text, picture }, signal) {
        const { raw, usage, text: words } = await model.ask({ system, text, picture, format }, signal);
        const answer = readAnswer(words);
        if (!answer)
          return { raw, usage, text: "", calls: [], flaw: "the reply was not one JSON object with an action" };
        if (answer.action !== "done") return { raw, usage, text: "", calls: [callOf(answer)] };
        return { raw, usage, text: String(answer.text || answer.intent || ""), calls: [] };
      },
    }),
  };
}
