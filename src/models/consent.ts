import { mkdir, readFile, writeFile } from "node:fs/promises";
import { z } from "zod";
import { ProofwalkError } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { HOSTED, hostOf, type ProviderName } from "./catalog.js";
import { keyInEnvironment } from "./keys.js";
import type { ModelRequest } from "./port.js";
import type { SettingsResolver } from "./settings.js";

const FILE = "model-offer.json";

/** Consent holds for one provider at one host. */
const answerSchema = z.object({
  schema_version: z.literal(1),
  accepted: z.boolean(),
  provider: z.string(),
  host: z.string(),
});
type StoredConsent = z.infer<typeof answerSchema>;

async function remembered(): Promise<StoredConsent | undefined> {
  const stored = await readFile(homePath(FILE), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (stored?.schema_version > 1) {
    throw new ProofwalkError(`${homePath(FILE)} is from a newer proofwalk. Upgrade, delete it, or pass --model.`);
  }
  return answerSchema.safeParse(stored).data;
}

/** With no model chosen, asks once whether a key in the environment may be used. Gives its provider, or else a hint. */
export async function askForConsent(
  { confirm, onProgress }: ModelRequest,
  settings: SettingsResolver,
): Promise<{ provider?: ProviderName; hint?: string }> {
  const withKey = HOSTED.filter((name) => keyInEnvironment(name));
  const earlier = confirm && withKey.length > 0 ? await remembered() : undefined;
  const provider = withKey.find((name) => name === earlier?.provider) ?? withKey[0];
  if (!provider) return { hint: "--model lets a model run the mission." };
  const variable = keyInEnvironment(provider)?.keySource;
  const unused = { hint: `${variable} is set and is not used without --model ${provider}.` };
  if (!confirm || earlier?.accepted === false) return unused;

  const host = hostOf(settings.address(provider, [provider]));
  if (earlier?.provider === provider && earlier.host === host) return { provider };
  const accepted = await confirm(
    `${variable} is set. Let ${provider} run missions from now on? Screenshots go to ${host}, at your key's cost.`,
  );
  const answer: StoredConsent = { schema_version: 1, accepted, provider, host };
  try {
    await mkdir(homePath(), { recursive: true });
    await writeFile(homePath(FILE), `${JSON.stringify(answer, null, 2)}\n`);
  } catch {
    onProgress?.(`Could not remember the answer in ${homePath(FILE)}. Pass --model to avoid the question.`);
  }
  return accepted ? { provider } : unused;
}
