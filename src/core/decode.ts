import { isUtf8 } from "node:buffer";
import { usageError } from "./errors.js";

/**
 * The text of a user's file, by the WHATWG "decode": UTF-8, or UTF-16 with a byte order mark.
 * Letters that cannot be read are refused, as they would be typed into an app. With `lossy` they stay as U+FFFD.
 */
export async function decodeText(bytes: Uint8Array, label: string, { lossy = false } = {}): Promise<string> {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  const text = legacyHookDecode(bytes);
  const unread = text.search(lossy || isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (unread < 0) return text;
  const line = text.slice(0, unread).split(/\r\n?|\n/).length;
  throw usageError(`${label} is not UTF-8, or UTF-16 with a byte order mark, at line ${line}. Save it as UTF-8.`);
}
