import type { Conditions } from "./conditions.js";

/** A target as parsed from the command line. A `web` address is http(s) or `file:` (a page or a folder). */
export type Target =
  | { kind: "web"; url: string }
  | { kind: "desktop"; app: string; window?: string }
  | { kind: "ios"; device: string; bundle?: string }
  | { kind: "android"; serial: string; package?: string }
  | { kind: "webdriver"; endpoint: string; url?: string };

export type TargetOf<K extends Target["kind"]> = Extract<Target, { kind: K }>;

/** Each executor reads the options that concern it. */
export interface OpenOptions {
  conditions?: Conditions;
  headed?: boolean;
  /** Block every page request that would leave loopback. */
  offline?: boolean;
  /** The name of a browser profile kept under PROOFWALK_HOME. */
  profile?: string;
  /** A Playwright storage-state file. */
  storageState?: string;
  /** Other origins that belong to the app, such as its sign-on host. The storage state may be for one of these. */
  allowedOrigins?: string[];
  /** Told of each token in the storage state, so that it can be masked. */
  onToken?: (value: string) => void;
  /** The address of a remote browser: CDP, or a Playwright server. */
  connect?: string;
  /** Where downloads are kept. */
  downloads?: string;
  driver?: "wda" | "idb";
  wdaUrl?: string;
  /** Do not launch a device's app: the command is about its lifecycle or its log. */
  leaveApp?: boolean;
  /** What steps set on a device stays when it closes, because setting it is the purpose of the command. */
  keepSettings?: boolean;
  /** W3C capabilities for a WebDriver session. */
  capabilities?: Record<string, unknown>;
  /** The first page of a WebDriver browser session. */
  url?: string;
  /** Says what a slow start is waiting for, or which driver was chosen. */
  progress?: (line: string) => void;
  signal?: AbortSignal;
}

export function isLoopback(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname } = new URL(url);
  return protocol === "file:" || /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

export const TARGET_KINDS = ["web", "desktop", "ios", "android", "webdriver"] as const satisfies Target["kind"][];
