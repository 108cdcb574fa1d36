import { z } from "zod";
import { actionSchema } from "../../core/action.js";
import { messageOf, usageError } from "../../core/errors.js";
import { count, quote } from "../../core/text.js";
import { didYouMean, validate } from "../validate.js";
import { stepForms } from "./verbs/index.js";
export const MAX_STEPS = 10_000;
const MAX_STEP_CHARS = 1_000_000;
const FORMS = new Map(stepForms.flatMap((form) => form.words.map((word) => [word, form])));
const SHAPES = new Map(actionSchema.options.map((option) => [option.shape.verb.value, option]));
export const formText = ({ words, syntax }) => (syntax ? `${words[0]}:${syntax}` : `${words[0]}`);
function unknownVerb(word, known, label) {
    const advice = didYouMean(word, [...known]) || " See `proofwalk help steps`.";
    throw usageError(`${label}: unknown verb ${quote(word, 30)}.${advice}`);
}
function fromString(step, label) {
    if (step.length > MAX_STEP_CHARS)
        throw usageError(`${label} is over ${count(MAX_STEP_CHARS, "character")}. Split it.`);
    const [, word = "", colon, argument = ""] = /^([\w-]*)\s*(:)?(.*)$/s.exec(step.trimStart()) ?? [];
    if (!word)
        throw usageError(`${label}: write a step as verb:argument, such as press:Save.`);
    const form = FORMS.get(word.toLowerCase().replace(/[-_]/g, "")) ?? unknownVerb(word, FORMS.keys(), label);
    if (!colon && argument)
        throw usageError(`${label}: a colon must follow the verb. Write ${formText(form)}.`);
    try {
        return form.parse(argument);
    }
    catch (error) {
        throw usageError(`${label}: ${messageOf(error)} Write ${formText(form)}.`);
    }
}
function fromObject(step, label) {
    if (!("verb" in step)) {
        const [[word, argument] = [], ...others] = Object.entries(step);
        if (others.length === 0 && typeof argument === "string")
            return fromString(`${word}:${argument}`, label);
        throw usageError(`${label}: "verb" is missing. Write {"verb": "press", "target": "Save"} or "press:Save".`);
    }
    const verb = typeof step.verb === "string" ? step.verb : JSON.stringify(step.verb) || "";
    const shape = SHAPES.get(verb) ?? unknownVerb(verb, SHAPES.keys(), `${label}: "verb"`);
    const action = validate(shape, step, { label: `${label} (${verb})`, keys: Object.keys(shape.shape) });
    if (action.verb === "expect" && action.state === "text" && action.text === undefined) {
        throw usageError(`${label} (expect): "text" is missing.`);
    }
    return action;
}
/** Reads `verb:argument`, an action, or an action as JSON text. An error starts with `label`. */
export function parseStep(step, label = "step") {
    if (typeof step === "string" && /^\s*\{\s*"/.test(step)) {
        try {
            return fromObject(JSON.parse(step), label);
        }
        catch (error) {
            throw error instanceof SyntaxError ? usageError(`${label} is not JSON. Check its quotes and commas.`) : error;
        }
    }
    if (typeof step === "string")
        return fromString(step, label);
    if (typeof step === "object" && step !== null && !Array.isArray(step))
        return fromObject(step, label);
    throw usageError(`${label} must be a string such as "press:Save", or an object.`);
}
export function parseSteps(steps, source) {
    const prefix = source ? `${source}: ` : "";
    if (steps.length > MAX_STEPS)
        throw usageError(`${prefix}more than ${count(MAX_STEPS, "step")}. Split them.`);
    return steps.map((step, index) => parseStep(step, `${prefix}step ${index + 1}`));
}
/** Checked by `parseSteps`, which can name the step and the field. */
export const stepSchema = z.union([z.string(), z.looseObject({})]);
