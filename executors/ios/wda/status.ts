import type { W3cClient } from "../../shared/w3c/client.js";

/** What WebDriverAgent says of itself and its device. An old one leaves parts out. */
export interface WdaStatus {
  /** `iphone` or `ipad`. */
  device?: string;
  system: string;
  isSimulator?: boolean;
  version?: string;
}

interface StatusReply {
  os?: { version?: string };
  ios?: { simulatorVersion?: string };
  build?: { version?: string };
  device?: string;
}

export async function statusOf(client: W3cClient): Promise<WdaStatus> {
  const { os, ios, build, device } =
    (await client.server<StatusReply | null>("GET", "/status", undefined, 15_000)) ?? {};
  const system = `iOS ${os?.version ?? ""}`.trim();
  return { device, system, isSimulator: ios && Boolean(ios.simulatorVersion), version: build?.version };
}

/** A WebDriverAgent that does not tell its version is older than any that matters here. */
export const isBefore = ({ version = "0" }: WdaStatus, wanted: string): boolean =>
  version.localeCompare(wanted, "en", { numeric: true }) < 0;
