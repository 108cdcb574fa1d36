export const PROVIDER_NAMES = ["gemini", "openai", "anthropic", "local"];
/** The one table of defaults. */
export const PROVIDERS = {
    gemini: {
        defaultModel: "gemini-3.8-flash",
        keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
        urlVariable: "GOOGLE_GEMINI_BASE_URL",
        defaultUrl: "https://generativelanguage.googleapis.com",
        stores: true,
        picture: { edge: 1600, patch: 32, patches: 1500 },
    },
    openai: {
        defaultModel: "gpt-5.6-sol",
        keyVariables: ["OPENAI_API_KEY"],
        urlVariable: "OPENAI_BASE_URL",
        defaultUrl: "https://api.openai.com/v1",
        stores: true,
        picture: { edge: 1600, patch: 32, patches: 1500 },
    },
    anthropic: {
        defaultModel: "claude-sonnet-5-6",
        keyVariables: ["ANTHROPIC_API_KEY"],
        urlVariable: "ANTHROPIC_BASE_URL",
        defaultUrl: "https://api.anthropic.com",
        stores: false,
        // The caps of the older models, which the newer ones also take.
        picture: { edge: 1568, patch: 28, patches: 1568 },
    },
    local: {
        defaultModel: "qwen3-vl",
        keyVariables: ["PROOFWALK_LOCAL_API_KEY"],
        stores: false,
        // Leaves room for the legend and the answer in a context of 4k tokens.
        picture: { edge: 1280, patch: 28, patches: 1340 },
    },
};
export const HOSTED = PROVIDER_NAMES.filter((name) => PROVIDERS[name].defaultUrl);
export const endpointName = (endpoint) => `${endpoint.provider}:${endpoint.model}`;
