import type { CallToolResult, ImageContent } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Reply } from "../commands/command.js";
import { EXIT } from "../core/errors.js";
import { printable } from "../core/text.js";
import { loadSharp } from "../image/raster.js";

/** Vision models scale anything larger down themselves, after it has been paid for. */
const INLINE_PIXELS = 1280;

/** Keys of `data` that repeat the text. Some clients show a model the structured result too, so they are left out. */
const IN_THE_TEXT = new Set(
  "text outline nodes diff legend marks lines snapshot screen source rules computed action replay".split(" "),
);

const withPictures = z.object({
  picture: z.string().optional().catch(undefined),
  pictures: z.array(z.string()).catch([]),
});

const running = z.object({ status: z.literal("running"), job: z.string() });

const withoutRepeats = (data: unknown): unknown =>
  JSON.parse(
    JSON.stringify(data ?? {}, function (key, value) {
      const top = this === data || "verdict" in this;
      return top && (IN_THE_TEXT.has(key) || (key === "events" && this !== data)) ? undefined : value;
    }),
  );

async function inlinePicture(file: string): Promise<{ image: ImageContent; note?: string }> {
  const picture = (await loadSharp())(file, { limitInputPixels: false });
  const { width } = await picture.metadata();
  const resize = { width: INLINE_PIXELS, height: INLINE_PIXELS, fit: "inside", withoutEnlargement: true } as const;
  const { data, info } = await picture
    .resize(resize)
    .png({ compressionLevel: 3 })
    .toBuffer({ resolveWithObject: true });
  return {
    image: { type: "image", data: data.toString("base64"), mimeType: "image/png" },
    note:
      info.width < width
        ? `Shown at ${info.width}x${info.height}: point at it with n:X,Y fractions, and use zoom for detail.`
        : undefined,
  };
}

/** `picture` is sent when asked for. `pictures` are what the caller must look at to answer, so they are sent unasked. */
function picturesIn(data: unknown, inline: boolean | undefined): string[] {
  const { picture, pictures = [] } = withPictures.safeParse(data).data ?? {};
  return [...(inline && picture ? [picture] : []), ...(inline === false ? [] : pictures)];
}

/** Findings are what was asked for, so exit 2 is no error. Nor is a job that goes on. */
export async function toolResult({ exit, text: raw, data }: Reply, inline?: boolean): Promise<CallToolResult> {
  const pictures = await Promise.all(picturesIn(data, inline).map(inlinePicture));
  const text = printable([raw, ...pictures.flatMap(({ note }) => note ?? [])].filter(Boolean).join("\n"));
  const structured = { exit, text, data: withoutRepeats(data) };
  return {
    content: [{ type: "text", text }, ...pictures.map(({ image }) => image)],
    // Codex, Claude Code and others show a model nothing but the structured content where there is any.
    ...(pictures.length > 0 ? { _meta: { "proofwalk/result": structured } } : { structuredContent: structured }),
    isError: exit !== EXIT.ok && exit !== EXIT.findings && !running.safeParse(data).success,
  };
}
