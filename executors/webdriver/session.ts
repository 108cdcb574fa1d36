import { W3cClient } from "../shared/w3c/client.js";
import type { Bidi } from "./web/bidi.js";

export type CapabilityMap = Record<string, unknown>;

/** A session on a driver. Forks of an executor share it, and it ends with the last of them. */
export class WebDriverSession {
  readonly client: W3cClient;
  /** The capabilities that the driver returned. */
  granted: CapabilityMap = {};
  bidi?: Bidi;
  /** Serves the first page, where that is a local file. */
  site?: { close(): void };
  private users = 1;

  /** `stopDriver` is given where the driver is ours. */
  constructor(
    readonly endpoint: string,
    private readonly stopDriver?: () => Promise<void>,
  ) {
    this.client = new W3cClient(endpoint);
  }

  get isOurs(): boolean {
    return this.stopDriver !== undefined;
  }

  /** A granted capability as text. Appium answers with its prefix or without. */
  text(name: string): string | undefined {
    const value = this.granted[name] ?? this.granted[`appium:${name}`];
    return (typeof value === "string" && value) || typeof value === "number" ? String(value) : undefined;
  }

  share(): this {
    this.users++;
    return this;
  }

  get isShared(): boolean {
    return this.users > 1;
  }

  async release(): Promise<void> {
    if (--this.users > 0) return;
    this.bidi?.close();
    this.site?.close();
    await this.client.close();
    await this.stopDriver?.();
  }
}
