import { chooseCriticEndpoint, chooseEndpoints } from "../models/choice.js";
import { diagnoseModels } from "../models/doctor.js";
import { removeKey, saveKey } from "../models/keys.js";
/** An SDK is loaded only once its provider has been chosen. */
const CONNECT = {
    async gemini(transport) {
        const model = new (await import("../models/clients/gemini.js")).GeminiClient(transport);
        return { model, dialect: (await import("../planners/gemini/dialect.js")).geminiDialect(model) };
    },
    async openai(transport) {
        const model = new (await import("../models/clients/openai.js")).OpenAiClient(transport);
        return { model, dialect: (await import("../planners/openai/dialect.js")).openAiDialect(model) };
    },
    async anthropic(transport) {
        const model = new (await import("../models/clients/anthropic.js")).AnthropicClient(transport);
        return { model, dialect: (await import("../planners/anthropic/dialect.js")).anthropicDialect(model) };
    },
    async local(transport) {
        const model = new (await import("../models/clients/local.js")).LocalClient(transport);
        return { model, dialect: (await import("../planners/local/dialect.js")).localDialect(model) };
    },
};
async function connect(endpoint, request, patience) {
    const { Transport, defaultPatience } = await import("../models/transport.js");
    return CONNECT[endpoint.provider](new Transport(endpoint, { ...defaultPatience(), ...patience }, request.onProgress));
}
async function plannerAt(endpoint, request) {
    const { ModelPlanner } = await import("../planners/model/planner.js");
    return new ModelPlanner((await connect(endpoint, request)).dialect);
}
async function criticAt(endpoint, request) {
    const { visionCritic } = await import("../critic/critic.js");
    return visionCritic((await connect(endpoint, request)).model);
}
export const models = {
    async choose(request) {
        const { planner, critic, announcement } = await chooseEndpoints(request);
        return {
            planner: planner && (await plannerAt(planner, request)),
            critic: critic && (await criticAt(critic, request)),
            announcement,
        };
    },
    async chooseCritic(request) {
        const { critic, announcement } = await chooseCriticEndpoint(request);
        return { critic: critic && (await criticAt(critic, request)), announcement };
    },
    doctor(request) {
        const once = async (endpoint) => (await connect(endpoint, request, { tries: 1 })).model;
        return diagnoseModels(request, request.live ? once : undefined);
    },
    saveKey,
    removeKey,
};
