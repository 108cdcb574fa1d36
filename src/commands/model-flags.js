import { z } from "zod";
export const modelFlags = {
    model: z.string().min(1).optional().meta({
        value: "MODEL",
        description: "Who plans: scout (no model), gemini, openai, anthropic or local, with an optional :<id>.",
    }),
    critic: z.string().min(1).optional().meta({
        value: "MODEL",
        description: "Who judges the screens: off, or a provider with an optional :<id>. By default the planner's.",
    }),
    baseUrl: z.string().min(1).optional().meta({ value: "URL", description: "The provider's endpoint." }),
    store: z.boolean().default(true).describe("Keep the conversation off the provider's servers."),
};
export async function modelRequest(input, context) {
    const { model, critic, baseUrl, store } = input;
    return {
        flags: { model, critic, baseUrl, store: store === false ? false : undefined },
        config: await context.config(),
        confirm: context.confirm,
        onProgress: (line) => context.progress(line),
    };
}
