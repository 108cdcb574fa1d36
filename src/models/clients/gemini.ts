import { GoogleGenAI, type Interactions } from "@google/genai";
import { z } from "zod";
import { replyError } from "../errors.js";
import type { ModelPicture } from "../picture.js";
import { usageOf } from "../usage.js";
import { ApiClient, type VisionRequest } from "../vision.js";

type GeminiRequest = Omit<Interactions.CreateModelInteractionParamsNonStreaming, "model" | "stream">;

const replySchema = z.object({ status: z.string(), steps: z.array(z.object({ type: z.string() })).nullish() });

export const geminiImage = ({ base64, mime }: ModelPicture): Interactions.ImageContent => ({
  type: "image",
  data: base64,
  mime_type: mime,
});

export class GeminiClient extends ApiClient {
  readonly boxStyle = { units: "grid", first: "y" } as const;

  async send(request: GeminiRequest, signal: AbortSignal) {
    const { key: apiKey, url: baseUrl, model } = this.endpoint;
    const { sdkHttpResponse: _, ...raw } = await this.transport.call(signal, async (fetch) => {
      const sdk = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, apiVersion: "v1beta", fetch } });
      const reply = await sdk.interactions.create({ ...request, model, stream: false }, { maxRetries: 0 });
      replySchema.parse(reply);
      return reply;
    });
    const steps = raw.steps ?? [];
    const malformed = /malformed/i.test(JSON.stringify({ ...raw, steps: undefined, output_text: undefined }));
    const complete = raw.status === "completed" || raw.status === "requires_action";
    if (!complete && !malformed && raw.status !== "incomplete") {
      throw replyError(this.endpoint, `ended with the status ${JSON.stringify(raw.status)}`, raw.errors?.[0]?.message);
    }
    const content = steps.flatMap((step) => (step.type === "model_output" ? (step.content ?? []) : []));
    const { total_input_tokens, total_tool_use_tokens, total_output_tokens, total_thought_tokens } = raw.usage ?? {};
    return {
      raw,
      steps,
      flaw: complete ? undefined : `the reply was ${malformed ? "a malformed call" : "cut short"}`,
      text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
      usage: usageOf([total_input_tokens, total_tool_use_tokens], [total_output_tokens, total_thought_tokens]),
    };
  }

  ask({ system, text, picture, format }: VisionRequest, signal: AbortSignal) {
    const request: GeminiRequest = {
      system_instruction: system,
      input: [{ type: "text", text }, geminiImage(picture)],
      response_format: { type: "text", mime_type: "application/json", schema: format.schema },
      store: false,
    };
    return this.send(request, signal);
  }
}
