import { z } from "zod";
import { EXIT, messageOf, usageError } from "../../core/errors.js";
import { packageVersion } from "../../core/paths.js";
import { TARGET_KINDS } from "../../core/target.js";
import { oneLine } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { clip, limitFlag, limitOf } from "../limit.js";
import { modelFlags, modelRequest } from "../model-flags.js";
import { requireTarget, targetFlags } from "../target/flags.js";
import { parseTarget } from "../target/parse.js";
/** One platform that fails must not hide what the others have to say. */
function askEach(kinds, context, ask, failed) {
    return Promise.all(kinds.map((kind) => context
        .platform(kind)
        .then(ask)
        .catch((error) => failed(kind, messageOf(error)))));
}
export const list = defineCommand({
    name: "list",
    aliases: ["devices"],
    group: "look",
    summary: "List the browsers, windows, simulators and devices that can be driven.",
    examples: ["list"],
    input: z.object({ ...limitFlag }),
    async run(_, context) {
        const failed = (kind, why) => ({ found: [], hints: [`${kind}: ${why}`] });
        const answers = await askEach(TARGET_KINDS, context, (platform) => platform.list(), failed);
        return { found: answers.flatMap(({ found }) => found), hints: answers.flatMap(({ hints }) => hints) };
    },
    render({ found, hints }, input) {
        const rows = found.map(({ kind, name, target, detail }) => [kind.padEnd(9), JSON.stringify(oneLine(name)), target && oneLine(target), detail && `(${oneLine(detail)})`]
            .filter(Boolean)
            .join(" "));
        const lines = [
            ...(rows.length > 0 ? rows : ["Nothing to drive was found."]),
            ...hints.map((hint) => `Hint: ${oneLine(hint, 400)}`),
        ];
        return clip(lines.join("\n"), limitOf(input));
    },
});
export const doctor = defineCommand({
    name: "doctor",
    group: "setup",
    summary: "Check what is installed and permitted, and say how to mend what is not.",
    details: "It exits 1 for a problem. An optional tool that is absent is none.",
    examples: ["doctor", "doctor --live --only models"],
    input: z.object({
        live: z.boolean().optional().describe("Also try real input and capture, and make one small call to each provider."),
        only: z
            .array(z.enum([...TARGET_KINDS, "models"]))
            .optional()
            .meta({ value: "PART", description: `Check only this: ${TARGET_KINDS.join(", ")} or models.` }),
        ...modelFlags,
    }),
    async run(input, context) {
        const live = input.live ?? false;
        const wanted = (part) => !input.only || input.only.some((each) => each === part);
        const failed = (name, detail) => [{ name, status: "problem", detail }];
        const ofModels = async () => (await context.models()).doctor({ ...(await modelRequest(input, context)), live });
        const [platforms, models] = await Promise.all([
            askEach(TARGET_KINDS.filter(wanted), context, (platform) => platform.doctor({ live }), failed),
            wanted("models") ? ofModels().catch((error) => failed("models", messageOf(error))) : [],
        ]);
        const self = {
            name: "proofwalk",
            status: "ok",
            detail: `${packageVersion()} on Node ${process.versions.node}`,
        };
        return { checks: [self, ...platforms.flat(), ...models] };
    },
    render: ({ checks }) => checks
        .map(({ name, status, detail, remedy }) => `${status.padEnd(7)} ${oneLine(name)}: ${oneLine(detail, 600)}${remedy ? `\n        ${oneLine(remedy, 600)}` : ""}`)
        .join("\n"),
    exit: ({ checks }) => (checks.some(({ status }) => status === "problem") ? EXIT.error : EXIT.ok),
});
const power = (op, summary) => defineCommand({
    name: `device ${op}`,
    group: "device",
    summary,
    examples: [`device ${op} 'sim:iPhone 16'`, `device ${op} android:Pixel_8_API_35`],
    input: z.object({ target: targetFlags.target, udid: targetFlags.udid }),
    positionals: ["target"],
    async run(input, context) {
        const written = requireTarget(input, context);
        const session = written.startsWith("@") ? context.sessions.find(written.slice(1)) : undefined;
        const target = parseTarget(session?.target ?? written, context.cwd);
        const result = await (await context.platform(target.kind)).power?.(target, op);
        if (result === undefined)
            throw usageError(`device ${op} is for a sim: or android: target. See \`proofwalk list\`.`);
        return { result };
    },
    render: ({ result }) => result,
});
export const powerCommands = [
    power("boot", "Start a simulator or emulator, and wait until it is ready."),
    power("shutdown", "Shut a simulator or emulator down."),
];
