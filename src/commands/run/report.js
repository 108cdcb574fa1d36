import { z } from "zod";
import { defineCommand } from "../command.js";
import { modelFlags } from "../model-flags.js";
import { findingsExit, resultFlags } from "./result.js";
export const reportInput = z.strictObject({
    run: z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." }),
    finding: z.string().min(1).optional().meta({ value: "ID", description: "With --format, this finding alone." }),
    format: z.enum(["issue", "junit", "sarif"]).optional().describe("Print the report in this format."),
    zip: z.boolean().optional().describe("Bundle the folder as <run>.zip."),
    out: z
        .string()
        .min(1)
        .optional()
        .meta({ value: "PATH", description: "The file for --format or --zip. Without them, a folder to copy the run to." }),
    critic: modelFlags.critic.describe("Have a model judge the saved screens: a provider with an optional :<id>."),
    baseUrl: modelFlags.baseUrl,
    store: modelFlags.store,
    ...resultFlags,
});
export const report = defineCommand({
    name: "report",
    group: "explore",
    summary: "Write a run's report again from its journal, or print it for an issue or for CI.",
    details: "It needs only the run folder, so it also works after a run was killed.",
    examples: [
        "report runs/run-20260101-120000",
        "report @shop",
        "report runs/latest --format issue",
        "report runs/latest --critic gemini",
    ],
    input: reportInput,
    positionals: ["run", "finding"],
    run: async (input, context) => (await import("./run-report.js")).runReport(input, context),
    render: (result) => result.text,
    exit: findingsExit,
});
