import { z } from "zod";
import { SEVERITIES } from "../../core/finding.js";
import { prompt } from "../../models/prompt.js";
import { objectSchema } from "../../models/vision.js";
import { LEAD_KINDS, leadFields } from "../critic/lead.js";
import { DIRECTIONS, type Hands } from "./hands.js";
import { numeric, say, type Vocabulary, word } from "./vocabulary.js";

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** Strict schemas make a model fill in every field, so 0 stands for no number. */
const anyNumber = numeric.nullish().transform((number) => (number && number > 0 ? number : undefined));

const control = (hands: Hands, number: number): string => `mark:${hands.mark(number).mark}`;
const anyControl = (hands: Hands, number?: number) => (number === undefined ? undefined : control(hands, number));

/** Acting by number, and what no computer tool has a word for. */
export const NUMBERED: Vocabulary = {
  press: word({ number: numeric }, (hands, { number }) => hands.press(control(hands, number))),
  double_press: word({ number: numeric }, (hands, { number }) => hands.press(control(hands, number), { count: 2 })),
  hover: word({ number: numeric }, (hands, { number }) => hands.do({ verb: "hover", target: control(hands, number) })),
  set: word({ number: numeric, text }, (hands, input) => hands.set(control(hands, input.number), input.text)),
  type: word({ number: anyNumber, text }, (hands, input) => hands.type(input.text, anyControl(hands, input.number))),
  key: word({ text }, (hands, input) => hands.key(input.text)),
  scroll: word(
    { number: anyNumber, text: z.preprocess((way) => String(way || "down").toLowerCase(), z.enum(DIRECTIONS)) },
    (hands, input) => hands.scroll(input.text, anyControl(hands, input.number)),
  ),
  back: (hands) => hands.do({ verb: "back" }),
  open: word({ text }, (hands, input) => hands.open(input.text)),
  accept_dialog: word({ text: text.nullish() }, (hands, input) => hands.answerDialog("accept", input.text ?? "")),
  dismiss_dialog: (hands) => hands.answerDialog("dismiss"),
  wait: (hands) => hands.pause(2),
};

export const OWN_TOOLS: Vocabulary = {
  act: (hands, input) => say(NUMBERED, z.object({ action: z.string() }).parse(input).action, input, hands),
  note_finding: word({ ...leadFields, number: anyNumber }, (hands, { number, ...lead }) => {
    hands.notes.push({ ...lead, node: number === undefined ? undefined : hands.mark(number).node });
  }),
};

export const intentIn = (input: unknown): string | undefined =>
  z.object({ intent: z.string().min(1) }).safeParse(input).data?.intent;

const string = { type: "string" };
const integer = { type: "integer" };

export const actSchema = (actions: string[], more?: Record<string, object>) =>
  objectSchema({ intent: string, action: { ...string, enum: actions }, number: integer, text: string, ...more });

/** The functions that a hosted model gets beside its computer tool. */
export function ownTools() {
  const finding = {
    kind: { ...string, enum: LEAD_KINDS },
    severity: { ...string, enum: SEVERITIES },
    summary: string,
    expected: string,
    quote: string,
    number: integer,
  };
  return [
    { name: "act", description: prompt("actions"), parameters: actSchema(Object.keys(NUMBERED)) },
    { name: "note_finding", description: prompt("note-finding"), parameters: objectSchema(finding) },
  ];
}
