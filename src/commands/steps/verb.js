import { z } from "zod";
import { actionSchema } from "../../core/action.js";
import { appFlags, usingApp } from "../target/using.js";
import { validate } from "../validate.js";
import { performSteps, stepFlags } from "./perform.js";
import { prepareSteps } from "./prepare.js";
import { stepsExit, stepsText } from "./text.js";
export const element = z
    .string()
    .min(1)
    .meta({ value: "ELEMENT", description: "A ref (e4), mark:3, label, role:label, id:, css:, xpath: or point." });
/** Leaves out what is unset, so that an action is the same whether it came from flags, a string or JSON. */
const compact = (action) => Object.fromEntries(Object.entries(action).filter(([, value]) => value !== undefined));
/** A command that performs one action, together with its step strings. */
export function defineVerb(record) {
    const { flags, action, steps, positionals = [], ...facts } = record;
    const label = record.name;
    const ownFlags = z.object(flags);
    const checked = (input) => validate(actionSchema, compact(action(input)), { label });
    return {
        ...facts,
        input: z.object({ ...appFlags, ...flags, ...stepFlags }),
        positionals: ["target", ...positionals],
        steps: steps.map(({ words = [record.name, ...(record.aliases ?? [])], syntax, read }) => ({
            words,
            syntax,
            parse: (argument) => checked(validate(ownFlags, read(argument), { label })),
        })),
        async run(given, context) {
            const input = given;
            const actions = await prepareSteps([checked(input)], [context.cwd]);
            return usingApp(input, context, (_, lease) => performSteps(lease, actions, input, context));
        },
        render: (data, input) => stepsText(data, input),
        exit: stepsExit,
    };
}
