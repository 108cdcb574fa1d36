import { join } from "node:path";
import { z } from "zod";
import { usageOf } from "../usage.js";
import type { AgentProtocol } from "./client.js";

const eventSchema = z.object({
  type: z.string(),
  message: z.string().optional(),
  error: z.object({ message: z.string() }).optional(),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
});

const HEADLESS =
  "exec --json --ephemeral --skip-git-repo-check --ignore-user-config --ignore-rules --sandbox read-only";

/** Codex has no one switch for its tools. These are set as config, since `--disable` fails on a name that it has dropped. */
const FEATURES_OFF =
  `shell_tool unified_exec shell_snapshot code_mode_host view_image image_generation browser_use computer_use
  apps plugins remote_plugin tool_suggest hooks memories multi_agent goals sleep_tool daemon_auto_start
  unbounded_connection_retries`.split(/\s+/);
const SETTINGS = [
  ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
  "agents.enabled=false",
  "web_search=disabled",
  "approval_policy=never",
  "tools.experimental_request_user_input.enabled=false",
  "skills.include_instructions=false",
  "skills.bundled.enabled=false",
  "project_doc_max_bytes=0",
  "include_environment_context=false",
  "include_permissions_instructions=false",
  // The user's config is not read, so their choice against analytics would be lost.
  "analytics.enabled=false",
  "check_for_update_on_startup=false",
];

export const codex: AgentProtocol = {
  command({ system, text, picture, format }, folder) {
    const image = `screen.${picture.mime.replace("image/", "")}`;
    const settings = [...SETTINGS, `model_instructions_file=${JSON.stringify(join(folder, "system.md"))}`];
    return {
      args: [
        ...HEADLESS.split(" "),
        ...settings.flatMap((setting) => ["-c", setting]),
        "--output-schema=schema.json",
        `--image=${image}`,
      ],
      // Codex takes $name in a prompt for a mention of a skill. A word joiner after the sign does not show.
      input: text.replace(/\$(?=[a-z])/gi, "$\u2060"),
      files: {
        "system.md": system,
        "schema.json": JSON.stringify(format.schema),
        [image]: Buffer.from(picture.base64, "base64"),
      },
    };
  },

  read(lines) {
    const events = lines.flatMap((line) => eventSchema.safeParse(line).data ?? []);
    const usage = events.findLast(({ type }) => type === "turn.completed")?.usage;
    const failure = events.findLast(({ type }) => type === "turn.failed" || type === "error");
    if (!usage) return { error: failure?.error?.message ?? failure?.message };
    const text = events.findLast(({ item }) => item?.type === "agent_message")?.item?.text ?? "";
    return { answer: { text, usage: usageOf([usage.input_tokens], [usage.output_tokens]) } };
  },
};
