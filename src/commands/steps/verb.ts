import { z } from "zod";
import { type Action, actionSchema } from "../../core/action.js";
import type { Command } from "../command.js";
import { type AppInput, appFlags, openingFor, usingApp } from "../target/using.js";
import { validate } from "../validate.js";
import { performSteps, type StepsInput, type StepsResult, stepFlags } from "./perform.js";
import { prepareSteps } from "./prepare.js";
import { stepsExit, stepsText } from "./text.js";

/** One way to write a verb as a `verb:argument` string. */
export interface StepForm {
  /** The words that may stand before the colon. The first is the one that help shows. */
  words: readonly string[];
  /** What follows the colon, for help. */
  syntax: string;
  meaning?: string;
  parse(argument: string): Action;
}

interface VerbRecord<Name extends string, Shape extends z.ZodRawShape>
  extends Pick<Command<Name>, "name" | "aliases" | "group" | "summary" | "details" | "examples"> {
  flags: Shape;
  positionals?: readonly (keyof Shape & string)[];
  /** Each reads the text after the colon into the verb's own flags. Without `words`, it goes by the verb's names. */
  steps: readonly { words?: readonly string[]; syntax: string; read(argument: string): object }[];
  action(input: z.output<z.ZodObject<Shape>>): Action;
}

type VerbInput<Shape extends z.ZodRawShape> = z.ZodObject<typeof appFlags & Shape & typeof stepFlags>;

export const element = z
  .string()
  .min(1)
  .meta({ value: "ELEMENT", description: "A ref (e4), mark:3, label, role:label, id:, css:, xpath: or point." });

/** Leaves out what is unset, so that an action is the same whether it came from flags, a string or JSON. */
export const compact = (action: object): object =>
  Object.fromEntries(Object.entries(action).filter(([, value]) => value !== undefined));

/** A command that performs one action, together with its step strings. */
export function defineVerb<const Name extends string, Shape extends z.ZodRawShape>(
  record: VerbRecord<Name, Shape>,
): Command<Name, VerbInput<Shape>, StepsResult> & { steps: StepForm[] } {
  const { flags, action, steps, positionals = [], ...facts } = record;
  const label = record.name;
  const ownFlags = z.object(flags);
  const checked = (input: unknown): Action =>
    validate(actionSchema, compact(action(input as z.output<z.ZodObject<Shape>>)), { label });
  return {
    ...facts,
    input: z.object({ ...appFlags, ...flags, ...stepFlags }) as VerbInput<Shape>,
    positionals: ["target", ...positionals],
    steps: steps.map(({ words = [record.name, ...(record.aliases ?? [])], syntax, read }) => ({
      words,
      syntax,
      parse: (argument) => checked(validate(ownFlags, read(argument), { label })),
    })),
    async run(given, context) {
      const input = given as AppInput & StepsInput;
      const actions = await prepareSteps([checked(input)], [context.cwd]);
      return usingApp(input, context, (_, lease) => performSteps(lease, actions, input, context), openingFor(actions));
    },
    render: (data, input) => stepsText(data, input as StepsInput),
    exit: stepsExit,
  };
}
