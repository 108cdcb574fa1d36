import { ProofwalkError } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Guard } from "../../../src/core/outcome.js";
import { quote } from "../../../src/core/text.js";
import type { RunResult } from "../process.js";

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
export const inDoubt = (detail: string) => new Undelivered({ status: "unknown", detail });

/** The output of a tool that sent something. One that ran out of time may have sent it all the same. */
export function sent(result: RunResult, hint?: string): string {
  if (result.timedOut) throw inDoubt(result.problem);
  if (!result.ok) throw notDelivered(result.problem, hint);
  return result.stdout;
}

/** Looks up a user's word in a table of those that a device knows. */
export function pick<T>(table: Record<string, T>, word: string, what: string): T {
  const key = Object.keys(table).find((known) => known.toLowerCase() === word.toLowerCase());
  if (key !== undefined) return table[key] as T;
  throw unsupported(`There is no ${what} ${quote(word, 40)} here.`, `Use one of: ${Object.keys(table).join(", ")}.`);
}

/** Changes a setting unless it holds already, and reads it back. */
export async function change(
  wanted: string,
  read: () => Promise<string>,
  write: () => Promise<unknown>,
): Promise<Delivery> {
  if ((await read()) === wanted)
    return { status: "delivered", readBack: { matches: true, already: true, value: wanted } };
  await write();
  const value = await read();
  return { status: "delivered", readBack: { matches: value === wanted, value } };
}

/** A tool would take anything else for an option or a file. */
export function deepLink(url: string): string {
  if (/^[a-z][a-z\d+.-]*:/i.test(url)) return url;
  throw notDelivered(`${quote(url, 80)} is not a link.`, "Start it with a scheme, such as myapp:// or https://.");
}

/** A bundle id or a package name, which is then safe on a command line. */
export function appId(id: string): string {
  if (/^[a-z\d][\w.-]*$/i.test(id)) return id;
  throw notDelivered(`${quote(id, 80)} is not an app's id.`, "One looks like com.example.app.");
}
