// Takes what is personal out of the tools' replies, and leaves their form.
import { createHmac, randomBytes } from "node:crypto";

/** Words that the parsers or the live checks go by. */
const KEPT_WORDS =
  /^(\d|42|425|true|false|on|off|search|wifi|SpringBoard|SystemInputAssistantView|delete|shift|more|space|emoji|dictation)$/i;
const XML_TEXT = / (text|content-desc|hint|label|name|value|title|identifier|placeholderValue)="([^"]*)"/g;
/** It is never stored, so a word cannot be found by trying. */
const KEY = randomBytes(16);

/** Each word becomes another of its length, and always the same one, so that equal texts stay equal. */
export function scramble(text: string): string {
  if (/^\d{1,3}%$/.test(text)) return text;
  return text.replace(/&#?\w+;|[\p{L}\p{M}\p{N}]+/gu, (word) => {
    if (KEPT_WORDS.test(word) || /^&(amp|lt|gt|quot|apos|#10);$/.test(word)) return word;
    const bytes = createHmac("sha512", KEY).update(word).digest();
    const letter = (was: string, byte = 0) =>
      /\d/.test(was) ? String(byte % 10) : String.fromCharCode(97 + (byte % 26));
    return [...word].map((was, index) => letter(was, bytes[index % bytes.length])).join("");
  });
}

export const scrambleXml = (xml: string): string =>
  xml.replace(XML_TEXT, (_, name, text) => ` ${name}="${scramble(text)}"`);

/** Scrambles the texts under these keys, at any depth. */
export const scrambleJson = (json: string, keys: RegExp): string =>
  JSON.stringify(JSON.parse(json), (key, value) =>
    keys.test(key) && typeof value === "string" ? scramble(value) : value,
  );

export const linesLike = (text: string, pattern: RegExp): string =>
  text
    .split(/\r?\n/)
    .filter((line) => pattern.test(line))
    .join("\n");

/** By the request: what may be kept of a program's output. */
export type OutputRules = [request: RegExp, keep: (stdout: string) => string][];

export const asIs = (text: string): string => text;

/** Output that no rule names, or that does not have the expected form, is left out. */
export function keptOutput(rules: OutputRules, request: string, stdout: string): string {
  try {
    return rules.find(([pattern]) => pattern.test(request))?.[1](stdout) ?? "";
  } catch {
    return "";
  }
}
