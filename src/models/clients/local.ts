import OpenAI from "openai";
import { z } from "zod";
import { endpointName, PROVIDERS } from "../catalog.js";
import { ModelError } from "../errors.js";
import { withoutThinking } from "../json-reply.js";
import { dataUrl } from "../picture.js";
import { usageOf } from "../usage.js";
import { ApiClient, type VisionRequest } from "../vision.js";

const parts = z.array(z.object({ text: z.string().catch("") }));
const toolCall = z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) });
const message = z.object({
  content: z.union([z.string(), parts.transform((all) => all.map((part) => part.text).join(""))]).nullish(),
  tool_calls: z.array(toolCall).nullish(),
  /** Ollama's name for the model's thinking, and the other servers'. */
  reasoning: z.string().catch(""),
  reasoning_content: z.string().catch(""),
});
const replySchema = z.object({
  choices: z.tuple([z.object({ message, finish_reason: z.string().catch("") })], z.unknown()),
});

/** Without these the SDK would send this server the OpenAI account that the environment names. */
const NO_OPENAI_ACCOUNT = { adminAPIKey: null, organization: null, project: null };
/** Half of the 4k context that a local server often has. */
const MAX_TOKENS = 2048;
const REFUSES_SCHEMAS = /response_format|json_schema|structured output|grammar/i;

/** Any server with an OpenAI-compatible `/chat/completions`. It uses only what all the common ones take. */
export class LocalClient extends ApiClient {
  readonly boxStyle = { units: /qwen-?2\.?5/i.test(this.endpoint.model) ? "pixels" : "grid", first: "x" } as const;
  private takesSchemas = true;
  private hasAnswered = false;

  async ask(question: VisionRequest, signal: AbortSignal) {
    const withSchema = this.takesSchemas;
    try {
      return await this.complete(question, withSchema, signal);
    } catch (error) {
      if (!withSchema || !(error instanceof ModelError) || !REFUSES_SCHEMAS.test(error.problem)) throw error;
      // Every prompt describes its answer in words too.
      this.takesSchemas = false;
      return this.complete(question, false, signal);
    }
  }

  private complete({ system, text, picture, format }: VisionRequest, withSchema: boolean, signal: AbortSignal) {
    const { key: apiKey = "none", url: baseURL, model } = this.endpoint;
    const image = { type: "image_url", image_url: { url: dataUrl(picture) } } as const;
    return this.transport.call(signal, async (fetch) => {
      const sdk = new OpenAI({ ...NO_OPENAI_ACCOUNT, apiKey, baseURL, fetch, maxRetries: 0, logLevel: "off" });
      const raw = await sdk.chat.completions.create({
        model,
        messages: [
          { role: "system", content: system },
          { role: "user", content: [{ type: "text", text }, image] },
        ],
        max_tokens: MAX_TOKENS,
        response_format: withSchema ? { type: "json_schema", json_schema: format } : undefined,
      });
      const [choice] = replySchema.parse(raw).choices;
      const { content, tool_calls, reasoning, reasoning_content } = choice.message;
      // Some servers turn an answer that looks like a call into one.
      const call = tool_calls?.[0]?.function;
      const usage = usageOf([raw.usage?.prompt_tokens], [raw.usage?.completion_tokens]);
      const answer = content || (call ? JSON.stringify(call) : "");
      if (choice.finish_reason !== "length") {
        this.hasAnswered = true;
        // Some servers put the whole answer to a picture in the field for thinking.
        return { raw, usage, text: answer || reasoning || reasoning_content };
      }
      const onlyThought = !withoutThinking(answer) && Boolean(answer || reasoning || reasoning_content);
      if (onlyThought && !this.hasAnswered) throw this.thinksTooLong();
      return { raw, usage, text: answer, flaw: `the reply was ${onlyThought ? "all thinking" : "cut short"}` };
    });
  }

  private thinksTooLong(): ModelError {
    const problem = `${endpointName(this.endpoint)} spent all its tokens on thinking, and gave no answer`;
    const remedy = `Use a model that does not think, such as --model local:${PROVIDERS.local.defaultModel}.`;
    return new ModelError("setup", problem, remedy);
  }
}
