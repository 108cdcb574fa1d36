import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { ADJUSTABLE } from "../../heuristics/thresholds.js";
import { validate } from "../validate.js";
import { requireKind } from "./checks.js";
import { readJsonFile, refuseNewer } from "./json-file.js";

export const CONFIG_FILE = "proofwalk.config.json";

const ignoreSchema = z
  .strictObject({
    id: z.string().min(1).optional(),
    kind: z.string().min(1).optional().describe("A kind of finding, such as low-contrast."),
    selector: z.string().min(1).optional().describe("Part of the selector of the element at fault."),
    url: z.string().min(1).optional().describe("Part of the address of the screen."),
    reason: z.string().trim().min(1),
  })
  .refine((rule) => rule.id ?? rule.kind ?? rule.selector ?? rule.url, "needs an id, kind, selector or url");

const thresholdsSchema = z.strictObject(
  Object.fromEntries(
    Object.entries(ADJUSTABLE).map(([name, { value, min, max, means }]) => [
      name,
      z.number().min(min).max(max).optional().describe(`${means} By default ${value}.`),
    ]),
  ),
);

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  schema_version: z.literal(1).optional(),
  target: z
    .string()
    .min(1)
    .optional()
    .describe("What explore opens when it is given no target: an address, or a page or folder beside this file."),
  serve: z
    .string()
    .min(1)
    .optional()
    .describe("As --serve, run in the folder of this file once you have agreed to it."),
  changed: z
    .union([z.boolean(), z.string().min(1)])
    .optional()
    .describe("As --changed: true, or the ref."),
  spec: z.string().min(1).optional().describe("As --spec, from the folder of this file."),
  model: z.string().min(1).optional().describe("As --model, when neither that nor PROOFWALK_MODEL is given."),
  critic: z.string().min(1).optional().describe("As --critic."),
  baseUrl: z.string().min(1).optional().describe("As --base-url."),
  store: z.boolean().optional().describe("False is --no-store."),
  reset: z
    .string()
    .min(1)
    .optional()
    .describe("As --reset, run in the folder of this file once you have agreed to it."),
  exclude: z.array(z.string().min(1)).optional().describe("As --exclude, to which the flag adds."),
  checks: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "JavaScript modules with checks of your own, relative to this file. Each is loaded once you have agreed to it.",
    ),
  thresholds: thresholdsSchema.optional().describe("The limits that the checks judge by."),
  ignore: z.array(ignoreSchema).default([]).describe("Findings to set apart in the report, each with its reason."),
});

export type Config = z.output<typeof configSchema> & { /** Where the file is, if there is one. */ folder?: string };

/** Looks in `folder` and above it, as far as the root of its repository. */
function findConfig(folder: string): string | undefined {
  const file = join(folder, CONFIG_FILE);
  if (existsSync(file)) return file;
  return dirname(folder) === folder || existsSync(join(folder, ".git")) ? undefined : findConfig(dirname(folder));
}

export async function readConfig(cwd: string): Promise<Config> {
  const file = findConfig(cwd);
  if (!file) return configSchema.parse({});
  const value = await readJsonFile(file);
  refuseNewer(value, file);
  const config = validate(configSchema, value, { label: file, keys: Object.keys(configSchema.shape) });
  for (const [index, { kind }] of config.ignore.entries())
    if (kind && !config.checks) await requireKind(kind, `${file}: ignore.${index}.kind`);
  return { ...config, folder: dirname(file) };
}
