// Decides which requests may leave the browser.
import type { AppEvent } from "../../../src/core/events.js";
import { isLoopback } from "../../../src/core/target.js";

export interface Rules {
  offline?: boolean;
  holdWrites?: boolean;
  origins?: readonly string[];
}

export interface Outgoing {
  method: string;
  url: string;
  postData?: string;
  /** It would load a new page into a tab. */
  navigates: boolean;
}

/** Whether a GraphQL document holds queries alone. Only the words outside every bracket say what an operation is. */
function readsOnly(document: string): boolean {
  const bare = document.replace(/"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*/g, " ");
  let depth = 0;
  let outside = "";
  for (const letter of bare) {
    if ("{(".includes(letter)) depth++;
    else if ("})".includes(letter)) outside += --depth === 0 && letter === "}" ? "\n" : "";
    else if (depth === 0) outside += letter === "\n" ? " " : letter;
  }
  const heads = outside.split("\n");
  const closed = depth === 0 && heads.length > 1 && heads.pop()?.trim() === "";
  return closed && heads.every((head) => /^[\s,]*((query|fragment|subscription)\b.*)?$/s.test(head));
}

/** A persisted query that is sent by its hash alone cannot be told from a mutation, so it counts as a write. */
export function isGraphQlQuery(body: string): boolean {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch {
    return /^\s*(query\b|\{\s*\w)/.test(body) && readsOnly(body);
  }
  const operations = [parsed].flat() as ({ query?: unknown } | null)[];
  return operations.length > 0 && operations.every((each) => typeof each?.query === "string" && readsOnly(each.query));
}

export function reasonToHold(request: Outgoing, rules: Rules): Extract<AppEvent, { type: "held" }>["why"] | undefined {
  const { method, url, postData, navigates } = request;
  if (!/^(http|ws)s?:/.test(url)) return undefined;
  if (navigates && rules.origins?.length && !rules.origins.includes(new URL(url).origin)) return "origin";
  if (rules.offline && !isLoopback(url)) return "offline";
  const reads = /^(GET|HEAD|OPTIONS)$/.test(method) || (method === "POST" && isGraphQlQuery(postData ?? ""));
  return rules.holdWrites && !reads ? "write" : undefined;
}
