import { GoogleGenAI } from "@google/genai";
import { z } from "zod";
import { replyFault } from "../faults.js";
import { usageOf } from "../usage.js";
const envelope = z.object({ status: z.string(), steps: z.array(z.object({ type: z.string() })).nullish() });
export const geminiImage = ({ base64, mime }) => ({
    type: "image",
    data: base64,
    mime_type: mime,
});
export class GeminiClient {
    transport;
    endpoint;
    boxStyle = { units: "grid", first: "y" };
    sdk;
    constructor(transport) {
        this.transport = transport;
        this.endpoint = transport.endpoint;
        const httpOptions = { baseUrl: this.endpoint.url, apiVersion: "v1beta", fetch: transport.fetch };
        this.sdk = new GoogleGenAI({ apiKey: this.endpoint.key, vertexai: false, httpOptions });
    }
    /** `flaw` says why a reply that came whole is of no use, so that asking again may help. */
    async send(request, signal) {
        const body = { ...request, model: this.endpoint.model };
        const { sdkHttpResponse: _, ...raw } = await this.transport.call(signal, async () => {
            const reply = await this.sdk.interactions.create({ ...body, stream: false }, { maxRetries: 0 });
            envelope.parse(reply);
            return reply;
        });
        const steps = raw.steps ?? [];
        const malformed = /malformed/i.test(JSON.stringify({ ...raw, steps: undefined, output_text: undefined }));
        const whole = raw.status === "completed" || raw.status === "requires_action";
        if (!whole && !malformed && raw.status !== "incomplete") {
            throw replyFault(this.endpoint, `ended with the status ${JSON.stringify(raw.status)}`, raw.errors?.[0]?.message);
        }
        const content = steps.flatMap((step) => (step.type === "model_output" ? (step.content ?? []) : []));
        const { total_input_tokens, total_tool_use_tokens, total_output_tokens, total_thought_tokens } = raw.usage ?? {};
        return {
            raw,
            steps,
            flaw: whole ? undefined : `the reply was ${malformed ? "a malformed call" : "cut short"}`,
            text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
            usage: usageOf([total_input_tokens, total_tool_use_tokens], [total_output_tokens, total_thought_tokens]),
        };
    }
    ask({ system, text, picture, format }, signal) {
        const request = {
            system_instruction: system,
            input: [{ type: "text", text }, geminiImage(picture)],
            response_format: { type: "text", mime_type: "application/json", schema: format.schema },
            store: false,
        };
        return this.send(request, signal);
    }
}
