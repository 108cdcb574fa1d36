import { z } from "zod";
import { type Action, actionSchema, isAssertion } from "../../core/action.js";
import { messageOf, usageError } from "../../core/errors.js";
import { count, quote } from "../../core/text.js";
import { didYouMean, validate } from "../validate.js";
import { splitElements } from "./syntax.js";
import type { StepForm } from "./verb.js";
import { stepForms } from "./verbs/index.js";

export const MAX_STEPS = 10_000;
const MAX_STEP_CHARS = 1_000_000;

const MAX_REPEATS = 200;

const spelling = (word: string): string => word.toLowerCase().replace(/[-_]/g, "");
const FORMS = new Map(stepForms.flatMap((form) => form.words.map((word) => [spelling(word), form] as const)));
const WORDS = [...stepForms.flatMap((form) => form.words), "form"];
const SHAPES = new Map<string, z.ZodObject>(actionSchema.options.map((option) => [option.shape.verb.value, option]));

export const formText = ({ words, syntax }: StepForm): string => (syntax ? `${words[0]}:${syntax}` : `${words[0]}`);

function unknownVerb(word: string, known: Iterable<string>, label: string): never {
  const advice = didYouMean(word, [...known]) || " See `proofwalk help steps`.";
  throw usageError(`${label}: unknown verb ${quote(word, 30)}.${advice}`);
}

function fromString(step: string, label: string): Action {
  if (step.length > MAX_STEP_CHARS)
    throw usageError(`${label} is over ${count(MAX_STEP_CHARS, "character")}. Split it.`);
  const [, word = "", colon, argument = ""] = /^([\w-]*)\s*(:)?(.*)$/s.exec(step.trimStart()) ?? [];
  if (!word) throw usageError(`${label}: write a step as verb:argument, such as press:Save.`);
  const form = FORMS.get(spelling(word)) ?? unknownVerb(word, WORDS, label);
  if (!colon && argument) throw usageError(`${label}: a colon must follow the verb. Write ${formText(form)}.`);
  try {
    return form.parse(argument);
  } catch (error) {
    throw usageError(`${label}: ${messageOf(error)} Write ${formText(form)}.`);
  }
}

function fromObject(step: object, label: string): Action {
  if (!("verb" in step)) {
    const [[word, argument] = [], ...others] = Object.entries(step);
    if (others.length === 0 && typeof argument === "string") return fromString(`${word}:${argument}`, label);
    throw usageError(`${label}: "verb" is missing. Write {"verb": "press", "target": "Save"} or "press:Save".`);
  }
  const verb = typeof step.verb === "string" ? step.verb : JSON.stringify(step.verb) || "";
  const shape = SHAPES.get(verb) ?? unknownVerb(verb, SHAPES.keys(), `${label}: "verb"`);
  const action = validate(shape, step, { label: `${label} (${verb})`, keys: Object.keys(shape.shape) }) as Action;
  if (action.verb === "expect" && action.state === "text" && action.text === undefined) {
    throw usageError(`${label} (expect): "text" is missing.`);
  }
  return action;
}

/** Reads `verb:argument`, an action, or an action as JSON text. An error starts with `label`. */
export function parseStep(step: unknown, label = "step"): Action {
  if (typeof step === "string" && /^\s*\{\s*"/.test(step)) {
    try {
      return fromObject(JSON.parse(step), label);
    } catch (error) {
      throw error instanceof SyntaxError ? usageError(`${label} is not JSON. Check its quotes and commas.`) : error;
    }
  }
  if (typeof step === "string") return fromString(step, label);
  if (typeof step === "object" && step !== null && !Array.isArray(step)) return fromObject(step, label);
  throw usageError(`${label} must be a string such as "press:Save", or an object.`);
}

/** `form:Name=Oslo|Budget=5`, or `{"form": {"Name": "Oslo"}}`, as one `set` a field. */
function formSteps(step: unknown, label: string): Action[] | undefined {
  const fields = typeof step === "string" ? /^\s*form\s*:(.*)$/s.exec(step)?.[1] : Object(step).form;
  if (fields === undefined || (typeof step !== "string" && Object.keys(Object(step)).length > 1)) return undefined;
  if (typeof fields === "string") return splitElements(fields, "|").map((field) => fromString(`set:${field}`, label));
  const values = z.record(z.string().min(1), z.union([z.string(), z.number(), z.boolean()]));
  const entries = Object.entries(validate(values, fields, { label: `${label} (form)` }));
  return entries.map(([target, value]) => ({ verb: "set", target, value: String(value) }));
}

/** The actions of one written step, which may be a whole form, be repeated (`3*press:Add`) or be optional (`?press:OK`). */
export function expandStep(step: unknown, label: string): Action[] {
  const [, optional, times = "1", rest] =
    (typeof step === "string" && /^\s*(\?)?\s*(?:(\d+)\s*\*)?(.*)$/s.exec(step)) || [];
  if (Number(times) < 1 || Number(times) > MAX_REPEATS)
    throw usageError(`${label}: repeat a step 1 to ${MAX_REPEATS} times.`);
  const actions = formSteps(rest ?? step, label) ?? [parseStep(rest ?? step, label)];
  const once = optional ? actions.map((action) => ({ ...action, optional: true })) : actions;
  if (once.some((action) => action.optional && isAssertion(action)))
    throw usageError(`${label}: an assertion cannot be optional.`);
  return Array.from({ length: Number(times) }, () => once).flat();
}

export function parseSteps(steps: readonly unknown[], source?: string): Action[] {
  const prefix = source ? `${source}: ` : "";
  const actions = steps
    .slice(0, MAX_STEPS + 1)
    .flatMap((step, index) => expandStep(step, `${prefix}step ${index + 1}`));
  if (actions.length > MAX_STEPS) throw usageError(`${prefix}more than ${count(MAX_STEPS, "step")}. Split them.`);
  return actions;
}

/** Checked by `parseSteps`, which can name the step and the field. */
export const stepSchema = z.union([z.string(), z.looseObject({})]) as z.ZodType<string | object, string | Action>;
