import { resolve } from "node:path";
import { z } from "zod";
import { usageError } from "../../core/errors.js";
import type { OpenOptions } from "../../core/target.js";
import { readJsonFile } from "../files/json-file.js";
import { validate } from "../validate.js";
import { conditionFlags, conditionsOf } from "./conditions.js";
import { withScheme } from "./parse.js";
import { rememberedTarget } from "./remembered.js";

const text = (value: string, description: string) => z.string().min(1).optional().meta({ value, description });

export const nameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,39}$/u,
    "must be up to 40 letters, digits, dots, hyphens or underscores, such as cart",
  );

/** Which app a command is about. */
export const targetFlags = {
  target: text("TARGET", "A URL, HTML file or folder, app:, sim:, android:, webdriver: or @session."),
  session: text("NAME", "The session to use when no target is given."),
  udid: text("UDID", "An iOS simulator or device, in place of a target."),
  bundle: text("ID", "The iOS app's bundle id, with --udid."),
};

/** How to open it. */
export const openFlags = {
  headed: z.boolean().optional().describe("Show the browser."),
  offline: z.boolean().optional().describe("Block every page request that would leave loopback."),
  profile: nameSchema.optional().meta({ value: "NAME", description: "Keep logins between runs, under this name." }),
  storageState: text("FILE", "Start with the cookies and storage of a Playwright storage-state file."),
  connect: text("URL", "Use a remote browser: a CDP address or a Playwright server."),
  driver: z.enum(["wda", "idb"]).optional().describe("The iOS driver, where the choice should not be automatic."),
  wdaUrl: text("URL", "A WebDriverAgent that is already running."),
  capabilities: text("FILE", "W3C capabilities for a webdriver: target, as JSON."),
  url: text("URL", "The first page of a webdriver: browser."),
  ...conditionFlags,
};

export type TargetInput = z.output<z.ZodObject<typeof targetFlags>>;
export type OpenInput = z.output<z.ZodObject<typeof openFlags>>;

export const openFlagsIn = (input: object): OpenInput =>
  Object.fromEntries(Object.entries(input).filter(([key, value]) => key in openFlags && value !== undefined));

/** An explicit target beats `--session`, which beats what `use` remembered. */
export function chosenTarget({ target, session, udid, bundle }: TargetInput, cwd: string): string | undefined {
  if (udid ?? bundle) {
    if (target) throw usageError("Give either a target or --udid and --bundle, not both.");
    return `sim:${udid ?? "booted"}${bundle ? `/${bundle}` : ""}`;
  }
  return target ?? (session ? `@${session.replace(/^@/, "")}` : rememberedTarget(cwd)?.target);
}

export function requireTarget(input: TargetInput, context: { cwd: string }): string {
  const target = chosenTarget(input, context.cwd);
  if (target) return target;
  throw usageError("No target. Give a URL, a file, app:NAME or @session. In a shell, `proofwalk use` remembers one.");
}

export async function openOptionsOf(
  input: OpenInput & { allowOrigin?: string[] },
  { cwd }: { cwd: string },
): Promise<OpenOptions> {
  const { headed, offline, profile, connect, driver, wdaUrl, url, storageState, capabilities } = input;
  const options: OpenOptions = { headed, offline, profile, connect, driver, wdaUrl, url };
  options.conditions = await conditionsOf(input);
  if (storageState) options.storageState = resolve(cwd, storageState);
  if (storageState && input.allowOrigin)
    options.allowedOrigins = input.allowOrigin.flatMap((origin) => [withScheme(origin), `https://${origin}`]);
  if (capabilities) {
    const value = await readJsonFile(resolve(cwd, capabilities));
    options.capabilities = validate(z.record(z.string(), z.unknown()), value, { label: capabilities });
  }
  return options;
}
