import Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { replyFault } from "../faults.js";
import { usageOf } from "../usage.js";
const envelope = z.object({ content: z.array(z.object({ type: z.string() })) });
/** Thinking counts against it. */
const MAX_TOKENS = 8192;
export const anthropicImage = ({ base64, mime }) => ({
    type: "image",
    source: { type: "base64", media_type: mime, data: base64 },
    // A picture that is shrunk in silence would move every point.
    transformations: { oversized_image: "error" },
});
export class AnthropicClient {
    transport;
    endpoint;
    boxStyle = { units: "pixels", first: "x" };
    sdk;
    constructor(transport) {
        this.transport = transport;
        this.endpoint = transport.endpoint;
        const { key: apiKey, url: baseURL } = this.endpoint;
        const { fetch } = transport;
        this.sdk = new Anthropic({ apiKey, baseURL, fetch, maxRetries: 0, logLevel: "off", openTelemetry: false });
    }
    /** `flaw` says why a reply that came whole is of no use, so that asking again may help. */
    async send(request, signal) {
        const raw = await this.transport.call(signal, async () => {
            const reply = await this.sdk.messages.create({ ...request, model: this.endpoint.model, max_tokens: MAX_TOKENS });
            envelope.parse(reply);
            return reply;
        });
        const text = raw.content.map((block) => (block.type === "text" ? block.text : "")).join("");
        if (raw.stop_reason === "refusal")
            throw replyFault(this.endpoint, "refused", text);
        const whole = ["tool_use", "end_turn", "stop_sequence"].includes(raw.stop_reason ?? "end_turn");
        const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = raw.usage ?? {};
        return {
            raw,
            text,
            flaw: whole ? undefined : `the reply was cut short (${raw.stop_reason})`,
            usage: usageOf([input_tokens, cache_creation_input_tokens, cache_read_input_tokens], [output_tokens]),
        };
    }
    ask({ system, text, picture, format }, signal) {
        const request = {
            system,
            messages: [{ role: "user", content: [anthropicImage(picture), { type: "text", text }] }],
            output_config: { format: { type: "json_schema", schema: format.schema } },
        };
        return this.send(request, signal);
    }
}
