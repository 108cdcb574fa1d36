import { z } from "zod";
import { decodeText } from "../../core/decode.js";
import { usageError } from "../../core/errors.js";
import { defineCommand } from "../command.js";

const input = z.object({ provider: z.enum(["gemini", "openai", "anthropic", "local"]).describe("Whose key it is.") });

const save = defineCommand({
  name: "auth set",
  group: "setup",
  summary: "Put a model provider's key, read from standard input, in the system's key store.",
  details: "A key is never taken from a flag, where other programs and the shell's history could read it.",
  examples: ["auth set gemini", "auth set openai < key.txt"],
  local: true,
  input,
  positionals: ["provider"],
  async run({ provider }, context) {
    const key =
      (await context.askSecret?.(`The key for ${provider}:`)) ?? (await decodeText(await context.stdin(), "stdin"));
    if (!/^\S+$/.test(key.trim())) throw usageError("Standard input should hold the key and nothing else.");
    return { result: await (await context.models()).saveKey(provider, key.trim()) };
  },
  render: ({ result }) => result,
});

const remove = defineCommand({
  name: "auth remove",
  group: "setup",
  summary: "Take a model provider's key out of the system's key store.",
  examples: ["auth remove gemini"],
  local: true,
  input,
  positionals: ["provider"],
  run: async ({ provider }, context) => ({ result: await (await context.models()).removeKey(provider) }),
  render: ({ result }) => result,
});

export const keyCommands = [save, remove] as const;
