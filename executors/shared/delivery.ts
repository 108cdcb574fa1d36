// How an action reports what became of its input, on every native platform.
import { ProofwalkError } from "../../src/core/errors.js";
import type { Delivery } from "../../src/core/executor.js";
import type { Guard } from "../../src/core/outcome.js";
import { quote } from "../../src/core/text.js";
import { poll } from "./poll.js";
import type { ProcessResult } from "./process.js";

export const DELIVERED = { status: "delivered" } as const;

/** The input was sent, and its result was read back. */
export const verified = (matches: boolean, value?: string): Delivery => ({
  ...DELIVERED,
  readBack: { matches, value },
});

/** Nothing had to be sent, because the wanted state held before. */
export const already = (value?: string): Delivery => ({
  ...DELIVERED,
  readBack: { matches: true, already: true, value },
});

/** The system confirmed a change that can be neither seen nor read back. */
export const confirmed = (what: string): Delivery => ({ ...DELIVERED, confirmed: what });

/** Ends an action from wherever it finds that it cannot go on. `perform` returns the delivery that it carries. */
export class Undelivered extends ProofwalkError {
  constructor(readonly delivery: Delivery & { detail: string }) {
    super([delivery.detail, "hint" in delivery ? delivery.hint : ""].filter(Boolean).join(" "));
  }
}

export const notDelivered = (detail: string, hint?: string) =>
  new Undelivered({ status: "not_delivered", detail, hint });
export const intercepted = (detail: string, hint?: string) => new Undelivered({ status: "intercepted", detail, hint });
export const rejected = (guard: Guard, detail: string, hint?: string) =>
  new Undelivered({ status: "rejected", guard, detail, hint });
export const unsupported = (detail: string, hint?: string) => rejected("unsupported", detail, hint);
export const unknownResult = (detail: string) => new Undelivered({ status: "unknown", detail });

/** For `.catch`: the delivery that an `Undelivered` carries. Any other error is thrown again. */
export function asDelivery(error: unknown): Delivery {
  if (error instanceof Undelivered) return error.delivery;
  throw error;
}

/** The output of a tool that sent something. One that ran out of time may have sent it all the same. */
export function sent(result: ProcessResult, hint?: string): string {
  if (result.timedOut) throw unknownResult(result.problem);
  if (!result.ok) throw notDelivered(result.problem, hint);
  return result.stdout;
}

/** The values that `set` takes for a checkbox or a switch. */
export const TOGGLE_WORDS = {
  true: true,
  false: false,
  on: true,
  off: false,
  yes: true,
  no: false,
  checked: true,
  unchecked: false,
  1: true,
  0: false,
};

/** Looks up a user's word in a table, whatever its case. */
export const lookUp = <T>(table: Record<string, T>, word: string): T | undefined =>
  Object.entries(table).find(([known]) => known.toLowerCase() === word.toLowerCase())?.[1];

/** As `lookUp`, but a word that the table lacks is refused. `what` says what kind of thing the word names. */
export function pick<T>(table: Record<string, T>, word: string, what: string): T {
  const found = lookUp(table, word);
  if (found !== undefined) return found;
  throw unsupported(`There is no ${what} ${quote(word, 40)} here.`, `Use one of: ${Object.keys(table).join(", ")}.`);
}

/** Changes a setting unless it has the value already, and reads it back. `timeoutMs` is for one that takes a while. */
export async function change(
  wanted: string,
  read: () => Promise<string>,
  write: () => Promise<unknown>,
  timeoutMs = 0,
): Promise<Delivery> {
  let value = await read();
  if (value === wanted) return already(wanted);
  await write();
  const holds = async () => {
    value = await read();
    return value === wanted;
  };
  await (timeoutMs ? poll(holds, { timeoutMs }) : holds());
  return verified(value === wanted, value);
}

/** The choices that a hint offers, quoted. Only the first `most` are named, to keep the hint short. */
export const quoteAll = (names: readonly string[], most = Infinity): string =>
  names
    .slice(0, most)
    .map((name) => quote(name, 40))
    .join(", ");

/** Requires a scheme, because a command-line tool could take anything else for an option or a file. */
export function deepLink(url: string): string {
  if (/^[a-z][a-z\d+.-]*:/i.test(url)) return url;
  throw notDelivered(`${quote(url, 80)} is not a link.`, "Start it with a scheme, such as myapp:// or https://.");
}

/** A bundle id or a package name, which is then safe on a command line. */
export function appId(id: string): string {
  if (/^[a-z\d][\w.-]*$/i.test(id)) return id;
  throw notDelivered(`${quote(id, 80)} is not an app's id.`, "One looks like com.example.app.");
}
