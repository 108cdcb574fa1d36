import { ProofwalkError } from "../core/errors.js";
import { boxOf } from "../core/geometry.js";
import { count } from "../core/text.js";
import { PROVIDER_NAMES, PROVIDERS } from "./catalog.js";
import { hostOf, ModelFault } from "./faults.js";
import { findKey, howToGiveKey } from "./keys.js";
import { greyPicture } from "./picture.js";
import { prompt } from "./prompt.js";
import { Settings } from "./settings.js";
import { objectSchema } from "./vision.js";
async function tryCall(model) {
    const picture = await greyPicture(boxOf({ width: 64, height: 64 }), PROVIDERS[model.endpoint.provider].picture);
    const format = { name: "colour", schema: objectSchema({ colour: { type: "string" } }) };
    const question = { system: prompt("doctor"), text: "What colour is this?", picture, format };
    const { usage } = await model.ask(question, new AbortController().signal);
    return `answered a small call (${count(usage.inputTokens + usage.outputTokens, "token")})`;
}
function absent(provider) {
    return PROVIDERS[provider].defaultUrl
        ? { status: "absent", detail: "no key", remedy: howToGiveKey(provider) }
        : { status: "absent", detail: "no server given", remedy: "Pass --model local:<id> and --base-url." };
}
/** One line a provider. With `connect`, each one that has a key or a server gets one small call. */
export async function diagnoseModels(request, connect) {
    const settings = new Settings(request);
    const chosen = [settings.spec("model"), settings.spec("critic")].filter((spec) => typeof spec === "object");
    const inUse = chosen.length > 0 ? chosen.map((spec) => spec.provider) : ["local"];
    async function isConfigured(provider) {
        if (PROVIDERS[provider].defaultUrl)
            return Boolean(await findKey(provider));
        return Boolean(settings.givenAddress(provider, inUse));
    }
    async function diagnose(provider) {
        const spec = chosen.find((each) => each.provider === provider);
        try {
            if (!spec && !(await isConfigured(provider)))
                return absent(provider);
            const endpoint = await settings.endpoint(spec ?? { provider }, inUse);
            const facts = `${endpoint.model} at ${hostOf(endpoint)}${endpoint.key ? `, key in ${endpoint.keySource}` : ""}`;
            const tried = connect ? await tryCall(await connect(endpoint)) : "not called (--live makes one small call)";
            return { status: "ok", detail: `${facts}; ${tried}` };
        }
        catch (error) {
            if (error instanceof ModelFault)
                return { status: "problem", detail: error.problem, remedy: error.remedy };
            if (error instanceof ProofwalkError)
                return { status: "problem", detail: error.message };
            throw error;
        }
    }
    return Promise.all(PROVIDER_NAMES.map(async (provider) => ({ name: provider, ...(await diagnose(provider)) })));
}
