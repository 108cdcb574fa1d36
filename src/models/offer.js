import { mkdir, readFile, writeFile } from "node:fs/promises";
import { z } from "zod";
import { ProofwalkError } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { HOSTED } from "./catalog.js";
import { keyInEnvironment } from "./keys.js";
const FILE = "model-offer.json";
/** A yes is for one provider at one host. */
const answerSchema = z.object({
    schema_version: z.literal(1),
    accepted: z.boolean(),
    provider: z.string(),
    host: z.string(),
});
async function remembered() {
    const stored = await readFile(homePath(FILE), "utf8")
        .then(JSON.parse)
        .catch(() => undefined);
    if (stored?.schema_version > 1) {
        throw new ProofwalkError(`${homePath(FILE)} is from a newer proofwalk. Upgrade, delete it, or pass --model.`);
    }
    return answerSchema.safeParse(stored).data;
}
/** Where nobody chose a model: the provider that the user agreed to, or a hint on the key that lies unused. */
export async function offerKey({ confirm, onProgress }, settings) {
    const withKey = HOSTED.filter((name) => keyInEnvironment(name));
    const earlier = confirm && withKey.length > 0 ? await remembered() : undefined;
    const provider = withKey.find((name) => name === earlier?.provider) ?? withKey[0];
    if (!provider)
        return { hint: "--model lets a model run the mission." };
    const variable = keyInEnvironment(provider)?.keySource;
    const unused = { hint: `${variable} is set and is not used without --model ${provider}.` };
    if (!confirm || earlier?.accepted === false)
        return unused;
    const host = new URL(settings.address(provider, [provider]).url).host;
    if (earlier?.provider === provider && earlier.host === host)
        return { provider };
    const accepted = await confirm(`${variable} is set. Let ${provider} run missions from now on? Screenshots go to ${host}, at your key's cost.`);
    const answer = { schema_version: 1, accepted, provider, host };
    try {
        await mkdir(homePath(), { recursive: true });
        await writeFile(homePath(FILE), `${JSON.stringify(answer, null, 2)}\n`);
    }
    catch {
        onProgress?.(`Could not remember the answer in ${homePath(FILE)}. Pass --model to avoid the question.`);
    }
    return accepted ? { provider } : unused;
}
