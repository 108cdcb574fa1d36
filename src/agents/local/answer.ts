import { z } from "zod";
import { jsonIn, withoutThinking } from "../../models/json-reply.js";

export interface LocalAnswer {
  action: string;
  intent?: string;
  number?: unknown;
  text?: unknown;
  point?: unknown;
}

/** Small models keep to a format only where the server enforces it, so the usual other words are taken too. */
const ACTION_SYNONYMS = new Map(
  Object.entries({
    press: "click tap left_click",
    double_press: "double_click",
    set: "fill input select",
    key: "keypress press_key hotkey",
    back: "go_back",
    open: "navigate goto",
    note: "note_finding",
    done: "finish finished stop terminate complete",
  }).flatMap(([action, others]) => others.split(" ").map((other) => [other, action] as const)),
);

const BARE_NUMBER = /^(?:(?:click|press|tap)\s+)?(?:(?:mark|number|element)[:\s]*)?[[(#"]?(\d+)[\])"]?\.?$/i;

const record = z.record(z.string(), z.unknown());

/** What a model's text asks for: a JSON object, a function call written as one, or a number alone. */
export function readAnswer(reply: string): LocalAnswer | undefined {
  const plain = withoutThinking(reply);
  const bare = BARE_NUMBER.exec(plain)?.[1];
  if (bare) return { action: "press", number: Number(bare) };
  if (/^done[.!]?$/i.test(plain)) return { action: "done" };
  const outer = record.safeParse([jsonIn(reply)].flat()[0]).data;
  if (!outer) return undefined;
  const given = typeof outer.arguments === "string" ? jsonIn(outer.arguments) : outer.arguments;
  const fields: Record<string, unknown> = { action: outer.name, ...outer, ...record.safeParse(given).data };
  const first = (...names: string[]) => names.map((name) => fields[name]).find((each) => each != null);
  const number = first("number", "mark", "element", "index", "id");
  const text = first("text", "value", "keys", "key", "direction", "url", "summary");
  const implied = fields.done === true ? "done" : number !== undefined && (text ? "set" : "press");
  const named = first("action", "verb") ?? implied;
  if (typeof named !== "string") return undefined;
  const action = named.trim().toLowerCase();
  const intent = first("intent", "reason", "thought");
  return {
    action: ACTION_SYNONYMS.get(action) ?? action,
    intent: typeof intent === "string" ? intent : undefined,
    number,
    text,
    point: first("point", "coordinate"),
  };
}
