import OpenAI from "openai";
import { z } from "zod";
import { faultOf, replyFault } from "../faults.js";
import { dataUrl } from "../picture.js";
import { usageOf } from "../usage.js";
const envelope = z.object({ output: z.array(z.object({ type: z.string() })) });
/** The failures that come inside an HTTP 200, by the status that they would otherwise have. */
const FAILURE_STATUS = { server_error: 500, rate_limit_exceeded: 429, insufficient_quota: 429 };
export function userMessage(text, picture) {
    const images = picture ? [{ type: "input_image", image_url: dataUrl(picture), detail: "original" }] : [];
    return { type: "message", role: "user", content: [{ type: "input_text", text }, ...images] };
}
export class OpenAiClient {
    transport;
    endpoint;
    boxStyle = { units: "pixels", first: "x" };
    sdk;
    constructor(transport) {
        this.transport = transport;
        this.endpoint = transport.endpoint;
        const { key: apiKey, url: baseURL } = this.endpoint;
        this.sdk = new OpenAI({ apiKey, baseURL, fetch: transport.fetch, maxRetries: 0, logLevel: "off" });
    }
    /** `flaw` says why a reply that came whole is of no use, so that asking again may help. */
    async send(request, signal) {
        const raw = await this.transport.call(signal, async () => {
            const reply = await this.sdk.responses.create({ ...request, model: this.endpoint.model });
            const status = FAILURE_STATUS[reply.error?.code ?? ""];
            if (status) {
                throw faultOf({ status, headers: new Headers(), body: JSON.stringify(reply.error) }, this.endpoint);
            }
            envelope.parse(reply);
            return reply;
        });
        if (raw.error || raw.status === "failed" || raw.status === "cancelled") {
            throw replyFault(this.endpoint, "failed", raw.error?.message);
        }
        const content = raw.output.flatMap((item) => (item.type === "message" ? item.content : []));
        const refusal = content.find((part) => part.type === "refusal");
        if (refusal)
            throw replyFault(this.endpoint, "refused", refusal.refusal);
        return {
            raw,
            flaw: (raw.status ?? "completed") === "completed" ? undefined : "the reply was cut short",
            text: content.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
            usage: usageOf([raw.usage?.input_tokens], [raw.usage?.output_tokens]),
        };
    }
    ask({ system, text, picture, format }, signal) {
        const request = {
            instructions: system,
            input: [userMessage(text, picture)],
            text: { format: { type: "json_schema", strict: true, ...format } },
            store: false,
        };
        return this.send(request, signal);
    }
}
