import { z } from "zod";
import type { ModelRequest } from "../models/port.js";
import type { Context } from "./context.js";

export const modelFlags = {
  model: z.string().min(1).optional().meta({
    value: "MODEL",
    description:
      "Who plans: scout (no model), claude-code, codex, gemini, openai, anthropic or local, with an optional :<id>.",
  }),
  critic: z.string().min(1).optional().meta({
    value: "MODEL",
    description: "Who judges the screens: off, or a provider with an optional :<id>. By default the planner's.",
  }),
  baseUrl: z.string().min(1).optional().meta({ value: "URL", description: "The provider's endpoint." }),
  store: z.boolean().default(true).describe("Keep the conversation off the provider's servers."),
};

type ModelInput = Partial<z.output<z.ZodObject<typeof modelFlags>>>;

export async function modelRequest(input: ModelInput, context: Context): Promise<ModelRequest> {
  const { model, critic, baseUrl, store } = input;
  return {
    flags: { model, critic, baseUrl, store: store === false ? false : undefined },
    config: await context.config(),
    confirm: context.confirm,
    onProgress: (line) => context.progress(line),
  };
}
