// Fails or delays the requests of a page's scripts, as the `network` step asks.
import type { ExactOf } from "../../../src/core/action.js";
import type { OutgoingRequest } from "../../../src/core/requests.js";

export type NetworkFault = Omit<ExactOf<"network">, "verb">;

/** Long enough for a second press to come while the first is being answered. */
export const SLOW_MS = 700;

const reply = (responseCode: number, error: string) => ({
  responseCode,
  responseHeaders: [
    { name: "content-type", value: "application/json" },
    { name: "access-control-allow-origin", value: "*" },
  ],
  body: btoa(JSON.stringify({ error, message: error })),
});

export const REPLIES = { fail: reply(500, "Internal Server Error"), refuse: reply(403, "Forbidden") };

export function faultFor(
  { url, body = "", resource }: OutgoingRequest,
  { mode, containing = "" }: NetworkFault,
): NetworkFault["mode"] {
  return (resource === "fetch" || resource === "xhr") && `${url} ${body}`.includes(containing) ? mode : "normal";
}
