// The commands of a native WebDriver session that WebDriverAgent and Appium's drivers have in common.
import type { Box } from "../../../src/core/geometry.js";
import { notDelivered, unknownResult } from "../delivery.js";
import { ELEMENT_KEY, ignoring, type W3cClient, W3cError } from "./client.js";

const NO_ANSWER = ignoring(
  ...["unknown command", "unknown method", "unknown error", "unsupported operation", "invalid argument"],
  ...["no such alert", "no such element", "stale element reference"],
);

type ElementReference = Record<string, string>;
export const idOf = (reference?: ElementReference): string | undefined =>
  reference?.[ELEMENT_KEY] ?? reference?.ELEMENT;

export class DriverCommands {
  /** `explain` words a driver's error for the user. */
  constructor(
    readonly client: W3cClient,
    private readonly explain: (error: W3cError) => string,
    private readonly timeoutMs?: number,
  ) {}

  /** Sends a command that changes something. A failure says whether it may have come after the change. */
  async post(path: string, body?: unknown, timeoutMs = this.timeoutMs): Promise<undefined> {
    await this.client.send("POST", path, body, timeoutMs).catch((error) => {
      throw error instanceof W3cError ? (error.isRefusal ? notDelivered : unknownResult)(this.explain(error)) : error;
    });
  }

  /** Undefined where the driver does not know the command, or has no answer. It is a POST if it has a body. */
  async ask<T>(path: string, body?: unknown): Promise<T | undefined> {
    return (await this.client.send<T | null>(body ? "POST" : "GET", path, body).catch(NO_ANSWER)) ?? undefined;
  }

  async activeElement(): Promise<string | undefined> {
    return idOf(await this.ask("/element/active"));
  }

  async boxOf(element?: string): Promise<Box | undefined> {
    return element ? this.ask(`/element/${element}/rect`) : undefined;
  }

  /** Empties the focused field. `byKeys` does it where the driver knows of no such field. */
  async clearField(byKeys: () => Promise<unknown>): Promise<void> {
    const field = await this.activeElement();
    await (field ? this.post(`/element/${field}/clear`) : byKeys());
  }
}
