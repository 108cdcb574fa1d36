import OpenAI from "openai";
import { z } from "zod";
import { ModelFault } from "../faults.js";
import { dataUrl } from "../picture.js";
import { usageOf } from "../usage.js";
const parts = z.array(z.object({ text: z.string().catch("") }));
const toolCall = z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) });
const message = z.object({
    content: z.union([z.string(), parts.transform((all) => all.map((part) => part.text).join(""))]).nullish(),
    tool_calls: z.array(toolCall).nullish(),
});
const envelope = z.object({ choices: z.tuple([z.object({ message })], z.unknown()) });
const REFUSES_SCHEMAS = /response_format|json_schema|structured output|grammar/i;
/** Any server with an OpenAI-compatible `/chat/completions`. It uses only what all the common ones take. */
export class LocalClient {
    transport;
    endpoint;
    boxStyle;
    sdk;
    takesSchemas = true;
    constructor(transport) {
        this.transport = transport;
        this.endpoint = transport.endpoint;
        this.boxStyle = { units: /qwen-?2\.?5/i.test(this.endpoint.model) ? "pixels" : "grid", first: "x" };
        this.sdk = new OpenAI({
            baseURL: this.endpoint.url,
            // All given, so that the SDK does not send this server what the environment holds for OpenAI.
            apiKey: this.endpoint.key ?? "none",
            adminAPIKey: null,
            organization: null,
            project: null,
            fetch: transport.fetch,
            maxRetries: 0,
            logLevel: "off",
        });
    }
    async ask(question, signal) {
        const withSchema = this.takesSchemas;
        try {
            return await this.complete(question, withSchema, signal);
        }
        catch (error) {
            if (!withSchema || !(error instanceof ModelFault) || !REFUSES_SCHEMAS.test(error.problem))
                throw error;
            // Every prompt describes its answer in words too.
            this.takesSchemas = false;
            return this.complete(question, false, signal);
        }
    }
    complete({ system, text, picture, format }, withSchema, signal) {
        const image = { type: "image_url", image_url: { url: dataUrl(picture) } };
        return this.transport.call(signal, async () => {
            const raw = await this.sdk.chat.completions.create({
                model: this.endpoint.model,
                messages: [
                    { role: "system", content: system },
                    { role: "user", content: [{ type: "text", text }, image] },
                ],
                max_tokens: 2048,
                response_format: withSchema ? { type: "json_schema", json_schema: format } : undefined,
            });
            const { content, tool_calls } = envelope.parse(raw).choices[0].message;
            // Some servers turn an answer that looks like a call into one.
            const call = tool_calls?.[0]?.function;
            const usage = usageOf([raw.usage?.prompt_tokens], [raw.usage?.completion_tokens]);
            return { raw, usage, text: content || (call ? JSON.stringify(call) : "") };
        });
    }
}
