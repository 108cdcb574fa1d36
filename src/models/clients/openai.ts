import OpenAI from "openai";
import type { ResponseCreateParamsNonStreaming, ResponseInputItem } from "openai/resources/responses/responses";
import { z } from "zod";
import { faultOf, replyFault } from "../faults.js";
import { dataUrl, type ModelPicture } from "../picture.js";
import type { Transport } from "../transport.js";
import { usageOf } from "../usage.js";
import type { Question, VisionModel } from "../vision.js";

type Request = Omit<ResponseCreateParamsNonStreaming, "model">;

const envelope = z.object({ output: z.array(z.object({ type: z.string() })) });

/** The failures that come inside an HTTP 200, by the status that they would otherwise have. */
const FAILURE_STATUS: Record<string, number> = { server_error: 500, rate_limit_exceeded: 429, insufficient_quota: 429 };

export function userMessage(text: string, picture?: ModelPicture): ResponseInputItem {
  const images = picture ? [{ type: "input_image", image_url: dataUrl(picture), detail: "original" } as const] : [];
  return { type: "message", role: "user", content: [{ type: "input_text", text }, ...images] };
}

export class OpenAiClient implements VisionModel {
  readonly endpoint;
  readonly boxStyle = { units: "pixels", first: "x" } as const;
  private readonly sdk;

  constructor(private readonly transport: Transport) {
    this.endpoint = transport.endpoint;
    const { key: apiKey, url: baseURL } = this.endpoint;
    this.sdk = new OpenAI({ apiKey, baseURL, fetch: transport.fetch, maxRetries: 0, logLevel: "off" });
  }

  /** `flaw` says why a reply that came whole is of no use, so that asking again may help. */
  async send(request: Request, signal: AbortSignal) {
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
    if (refusal) throw replyFault(this.endpoint, "refused", refusal.refusal);
    return {
      raw,
      flaw: (raw.status ?? "completed") === "completed" ? undefined : "the reply was cut short",
      text: content.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
      usage: usageOf([raw.usage?.input_tokens], [raw.usage?.output_tokens]),
    };
  }

  ask({ system, text, picture, format }: Question, signal: AbortSignal) {
    const request: Request = {
      instructions: system,
      input: [userMessage(text, picture)],
      text: { format: { type: "json_schema", strict: true, ...format } },
      store: false,
    };
    return this.send(request, signal);
  }
}
