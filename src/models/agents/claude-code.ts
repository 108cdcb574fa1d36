import { z } from "zod";
import { usageOf } from "../usage.js";
import type { AgentProtocol } from "./client.js";

const tokens = z.number().optional();
const resultEvent = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  usage: z.object({
    input_tokens: tokens,
    cache_creation_input_tokens: tokens,
    cache_read_input_tokens: tokens,
    output_tokens: tokens,
  }),
});
const retryEvent = z.object({ subtype: z.literal("api_retry"), error_status: z.number().nullish(), error: z.string() });

const HEADLESS =
  "-p --input-format stream-json --output-format stream-json --verbose --no-session-persistence --max-turns 3";
/** No built-in tool, no settings with their hooks and plugins, no MCP server and no skill. */
const NO_TOOLS = [
  "--tools",
  "",
  "--setting-sources",
  "",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--permission-mode",
  "dontAsk",
];

export const claudeCode: AgentProtocol = {
  command({ system, text, picture, format }) {
    const image = { type: "image", source: { type: "base64", media_type: picture.mime, data: picture.base64 } };
    // The picture comes last: in a last block of text, Claude Code would replace an @path with that file.
    const message = { role: "user", content: [{ type: "text", text }, image] };
    return {
      args: [
        ...HEADLESS.split(" "),
        ...NO_TOOLS,
        "--system-prompt-file",
        "system.md",
        "--json-schema",
        JSON.stringify(format.schema),
      ],
      input: `${JSON.stringify({ type: "user", message })}\n`,
      files: { "system.md": system },
    };
  },

  read(events) {
    const end = events.flatMap((event) => resultEvent.safeParse(event).data ?? []).at(-1);
    const retry = events.flatMap((event) => retryEvent.safeParse(event).data ?? []).at(-1);
    if (!end) return { error: retry && `${retry.error_status ?? ""} ${retry.error}` };
    if (end.is_error) return { error: end.result ?? end.subtype };
    const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = end.usage;
    const usage = usageOf([input_tokens, cache_creation_input_tokens, cache_read_input_tokens], [output_tokens]);
    return { answer: { text: JSON.stringify(end.structured_output) ?? end.result ?? "", usage } };
  },
};
