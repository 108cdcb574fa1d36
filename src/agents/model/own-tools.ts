import { z } from "zod";
import { SEVERITIES } from "../../core/finding.js";
import { prompt } from "../../models/prompt.js";
import { objectSchema } from "../../models/vision.js";
import { CLAIM_KINDS, claimFields } from "../critic/claim.js";
import { type ActionTable, defineAction, numeric, translate } from "./action-table.js";
import { assertionFields } from "./notes.js";
import { DIRECTIONS, type StepBuilder } from "./step-builder.js";

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** Strict schemas make a model fill in every field, so 0 stands for no number. */
const anyNumber = numeric.nullish().transform((number) => (number && number > 0 ? number : undefined));

const control = (builder: StepBuilder, number: number): string => `mark:${builder.mark(number).mark}`;
const anyControl = (builder: StepBuilder, number?: number) =>
  number === undefined ? undefined : control(builder, number);

/** Actions on a control by its number, and those that the providers' computer tools lack. */
export const NUMBERED: ActionTable = {
  press: defineAction({ number: numeric }, (builder, { number }) => builder.press(control(builder, number))),
  double_press: defineAction({ number: numeric }, (builder, { number }) =>
    builder.press(control(builder, number), { count: 2 }),
  ),
  hover: defineAction({ number: numeric }, (builder, { number }) =>
    builder.do({ verb: "hover", target: control(builder, number) }),
  ),
  set: defineAction({ number: numeric, text }, (builder, input) =>
    builder.set(control(builder, input.number), input.text),
  ),
  type: defineAction({ number: anyNumber, text }, (builder, input) =>
    builder.type(input.text, anyControl(builder, input.number)),
  ),
  key: defineAction({ text }, (builder, input) => builder.key(input.text)),
  scroll: defineAction(
    { number: anyNumber, text: z.preprocess((way) => String(way || "down").toLowerCase(), z.enum(DIRECTIONS)) },
    (builder, input) => builder.scroll(input.text, anyControl(builder, input.number)),
  ),
  back: (builder) => builder.do({ verb: "back" }),
  open: defineAction({ text }, (builder, input) => builder.open(input.text)),
  accept_dialog: defineAction({ text: text.nullish() }, (builder, input) =>
    builder.answerDialog("accept", input.text ?? ""),
  ),
  dismiss_dialog: (builder) => builder.answerDialog("dismiss"),
  wait: (builder) => builder.pause(2),
};

export const OWN_TOOLS: ActionTable = {
  act: (builder, input) => translate(NUMBERED, z.object({ action: z.string() }).parse(input).action, input, builder),
  note_finding: defineAction(
    { ...claimFields, ...assertionFields, number: anyNumber },
    (builder, { number, ...claim }) => {
      builder.notes.push({ ...claim, node: number === undefined ? undefined : builder.mark(number).node });
    },
  ),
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
    kind: { ...string, enum: CLAIM_KINDS },
    severity: { ...string, enum: SEVERITIES },
    summary: string,
    expected: string,
    quote: string,
    number: integer,
    should_show: string,
    should_not_show: string,
  };
  return [
    { name: "act", description: prompt("actions"), parameters: actSchema(Object.keys(NUMBERED)) },
    { name: "note_finding", description: prompt("note-finding"), parameters: objectSchema(finding) },
  ];
}
