import Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { replyError } from "../errors.js";
import type { ModelPicture } from "../picture.js";
import { usageOf } from "../usage.js";
import { ApiClient, type VisionRequest } from "../vision.js";

type AnthropicRequest = Omit<Anthropic.MessageCreateParamsNonStreaming, "model" | "max_tokens">;

const replySchema = z.object({ content: z.array(z.object({ type: z.string() })) });

/** The limit includes thinking tokens, so it is far above what an answer needs. */
const MAX_TOKENS = 8192;

export const anthropicImage = ({ base64, mime }: ModelPicture): Anthropic.ImageBlockParam => ({
  type: "image",
  source: { type: "base64", media_type: mime, data: base64 },
  // If the service resized the picture without saying so, every coordinate in the reply would be off.
  transformations: { oversized_image: "error" },
});

export class AnthropicClient extends ApiClient {
  readonly boxStyle = { units: "pixels", first: "x" } as const;

  async send(request: AnthropicRequest, signal: AbortSignal) {
    const { key: apiKey, url: baseURL, model } = this.endpoint;
    const raw = await this.transport.call(signal, async (fetch) => {
      const sdk = new Anthropic({ apiKey, baseURL, fetch, maxRetries: 0, logLevel: "off", openTelemetry: false });
      const reply = await sdk.messages.create({ ...request, model, max_tokens: MAX_TOKENS });
      replySchema.parse(reply);
      return reply;
    });
    const text = raw.content.map((block) => (block.type === "text" ? block.text : "")).join("");
    if (raw.stop_reason === "refusal") throw replyError(this.endpoint, "refused", text);
    const complete = ["tool_use", "end_turn", "stop_sequence"].includes(raw.stop_reason ?? "end_turn");
    const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = raw.usage ?? {};
    return {
      raw,
      text,
      flaw: complete ? undefined : `the reply was cut short (${raw.stop_reason})`,
      usage: usageOf([input_tokens, cache_creation_input_tokens, cache_read_input_tokens], [output_tokens]),
    };
  }

  ask({ system, text, picture, format }: VisionRequest, signal: AbortSignal) {
    const request: AnthropicRequest = {
      system,
      messages: [{ role: "user", content: [anthropicImage(picture), { type: "text", text }] }],
      output_config: { format: { type: "json_schema", schema: format.schema } },
    };
    return this.send(request, signal);
  }
}
