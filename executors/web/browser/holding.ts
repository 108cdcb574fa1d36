// Decides which requests may leave the browser.
import { isDevRequest } from "../../../src/core/dev-server.js";
import type { PerformOptions } from "../../../src/core/executor.js";
import type { HoldReason, OutgoingRequest } from "../../../src/core/requests.js";
import { isLoopback } from "../../../src/core/target.js";

export interface HoldRules extends Pick<PerformOptions, "requests" | "origins"> {
  offline?: boolean;
}

/** With `navigates`, the request would load a new page into a tab. */
export function reasonToHold(request: OutgoingRequest, navigates: boolean, rules: HoldRules): HoldReason | undefined {
  const { url } = request;
  if (!/^(http|ws)s?:/.test(url)) return undefined;
  if (navigates && rules.origins?.length && !rules.origins.includes(new URL(url).origin)) return "origin";
  if (rules.offline && !isLoopback(url)) return "offline";
  return isDevRequest(url) ? undefined : rules.requests?.judge(request);
}
