import type { CallToolResult, ImageContent } from "@modelcontextprotocol/sdk/types.js";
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

/** Findings are what was asked for, so exit 2 is no error. */
export async function toolResult({ exit, text: raw, data }: Reply, inline: boolean): Promise<CallToolResult> {
  const file = inline && typeof data === "object" && data !== null && "picture" in data && data.picture;
  const picture = typeof file === "string" ? await inlinePicture(file) : undefined;
  const text = printable([raw, picture?.note].filter(Boolean).join("\n"));
  return {
    content: [{ type: "text", text }, ...(picture ? [picture.image] : [])],
    structuredContent: { exit, text, data: withoutRepeats(data) },
    isError: exit !== EXIT.ok && exit !== EXIT.findings,
  };
}
