import { z } from "zod";
import { usageError } from "../../core/errors.js";
import { defineCommand } from "../command.js";
const names = (value, description) => z.array(z.string().min(1)).default([]).meta({ value, description });
export const mcp = defineCommand({
    name: "mcp",
    group: "setup",
    summary: "Serve the Model Context Protocol, on standard input and output or over HTTP.",
    details: "The HTTP server also takes the commands of a CLI that has PROOFWALK_HOST set. PROOFWALK_TOKEN is its token.",
    examples: ["mcp --allow-env SHOP_PASSWORD", "mcp --http 7331"],
    local: true,
    input: z.object({
        http: z
            .int()
            .min(0)
            .max(65_535)
            .optional()
            .meta({ value: "PORT", description: "Serve HTTP here. 0 picks a free port." }),
        host: z.string().min(1).default("127.0.0.1").meta({
            value: "ADDRESS",
            description: "Listen here (127.0.0.1). Beyond loopback it needs PROOFWALK_TOKEN.",
        }),
        allowHost: names("NAME", "Another name by which clients reach this server."),
        allowEnv: names("NAME", "A variable that steps may read as {{NAME}}; SHOP_* allows a prefix."),
    }),
    async run(options, { serve }) {
        if (!serve)
            throw usageError("mcp runs from the command line only.");
        await serve(options);
        return {};
    },
    render: () => "",
});
