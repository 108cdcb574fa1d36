import OpenAI from "openai";
import type { ResponseCreateParamsNonStreaming, ResponseInputItem } from "openai/resources/responses/responses";
import { z } from "zod";
import { httpError, replyError } from "../errors.js";
import { dataUrl, type ModelPicture } from "../picture.js";
import { usageOf } from "../usage.js";
import { ApiClient, type VisionRequest } from "../vision.js";

type OpenAiRequest = Omit<ResponseCreateParamsNonStreaming, "model">;

const replySchema = z.object({ output: z.array(z.object({ type: z.string() })) });

/** The failures that come inside an HTTP 200, by the status that they would otherwise have. */
const FAILURE_STATUS: Record<string, number> = { server_error: 500, rate_limit_exceeded: 429, insufficient_quota: 429 };

export function userMessage(text: string, picture?: ModelPicture): ResponseInputItem {
  const images = picture ? [{ type: "input_image", image_url: dataUrl(picture), detail: "original" } as const] : [];
  return { type: "message", role: "user", content: [{ type: "input_text", text }, ...images] };
}

export class OpenAiClient extends ApiClient {
  readonly boxStyle = { units: "pixels", first: "x" } as const;

  async send(request: OpenAiRequest, signal: AbortSignal) {
    const { key: apiKey, url: baseURL, model } = this.endpoint;
    const raw = await this.transport.call(signal, async (fetch) => {
      const sdk = new OpenAI({ apiKey, baseURL, fetch, maxRetries: 0, logLevel: "off" });
      const reply = await sdk.responses.create({ ...request, model });
      const status = FAILURE_STATUS[reply.error?.code ?? ""];
      if (status) {
        throw httpError({ status, headers: new Headers(), body: JSON.stringify(reply.error) }, this.endpoint);
      }
      replySchema.parse(reply);
      return reply;
    });
    if (raw.error || raw.status === "failed" || raw.status === "cancelled") {
      throw replyError(this.endpoint, "failed", raw.error?.message);
    }
    const content = raw.output.flatMap((item) => (item.type === "message" ? item.content : []));
    const refusal = content.find((part) => part.type === "refusal");
    if (refusal) throw replyError(this.endpoint, "refused", refusal.refusal);
    return {
      raw,
      flaw: (raw.status ?? "completed") === "completed" ? undefined : "the reply was cut short",
      text: content.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
      usage: usageOf([raw.usage?.input_tokens], [raw.usage?.output_tokens]),
    };
  }

  ask({ system, text, picture, format }: VisionRequest, signal: AbortSignal) {
    const request: OpenAiRequest = {
      instructions: system,
      input: [userMessage(text, picture)],
      text: { format: { type: "json_schema", strict: true, ...format } },
      store: false,
    };
    return this.send(request, signal);
  }
}
