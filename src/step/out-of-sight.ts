// A phone's tree leaves out the rows that are scrolled away, so the lack of an element there proves nothing yet.
import type { LookingStep } from "../core/action.js";
import type { StepOptions } from "../core/driver.js";
import type { OpenApp } from "./open-app.js";
import { reveal } from "./search.js";
import { waitOn } from "./waits.js";

/** As `waitOn`, but on a phone an `expect` that has not seen its element scrolls through the lists for it. */
export async function lookEverywhere(app: OpenApp, action: LookingStep, options: StepOptions) {
  const first = await waitOn(app, action, options.signal);
  if (action.verb !== "expect" || app.executor.capabilities.surface !== "mobile") return first;
  const { nodes, dialog } = await app.latest();
  const unseen = first.verdict === (action.state === "absent" ? "satisfied" : "not_found");
  if (!unseen || dialog || !nodes.some(({ scrollable, visibility }) => scrollable && visibility === "visible"))
    return first;
  const search = await reveal(app, { wanted: action.target }, options);
  if (search.node || search.verdict === "ambiguous") return waitOn(app, { ...action, seconds: 0 }, options.signal);
  if (search.verdict === "not_found" && !search.exhausted) return first;
  return { verdict: "unverified" as const, summary: `the list could not be searched to its end: ${search.summary}` };
}
