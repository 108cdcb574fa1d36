import { OVERLAY_ERROR } from "../../core/dev-server.js";
import type { AppEvent } from "../../core/events.js";
import { oneLine, quote } from "../../core/text.js";
import { HARMLESS } from "../../heuristics/error-words.js";
import { expectNoFault, quotedIn, stableStart } from "../assertion.js";
import { type CheckResult, type Exemption, exemptionOf, fail, type StepCheck, suppressed } from "../check.js";
import { addressPattern, shortAddress, textPattern } from "../keys.js";
import { actedOn, type StepFacts, trigger } from "./facts.js";
import { FOLLOWS_FROM_HELD } from "./follows-from-held.js";

const EXEMPTIONS: Exemption<[string, StepFacts, Extract<AppEvent, { type: "page-error" }>]>[] = [
  {
    name: "extension",
    means: "A browser extension threw it.",
    applies: (_message, _step, { source }) => /^[\w-]+-extension:/.test(source ?? ""),
  },
  {
    name: "browser-notice",
    means: "It is a notice that browsers raise as an error, or a request that the page gave up.",
    applies: (message) => HARMLESS.test(message),
  },
  ...FOLLOWS_FROM_HELD,
];

function evaluate(step: StepFacts): CheckResult[] {
  const page = step.after.url;
  // An error while a new page loads is that page's doing, not the link's.
  const loaded = step.events.some((event) => event.type === "navigation" && event.status !== undefined);
  const own = loaded ? { ...step, outcome: undefined } : step;
  const cause = trigger(own);
  return step.events.flatMap((event) => {
    if (event.type !== "page-error") return [];
    const message = event.message.replace(/^Uncaught (\(in promise\) )?/, "").split("\n")[0] ?? "";
    const exemption = exemptionOf(EXEMPTIONS, message, step, event);
    if (exemption) return suppressed(exemption, message);
    const file = event.source?.replace(/(:\d+){1,2}$/, "") ?? "";
    const inScript = /\.[cm]?[jt]sx?([?#]|$)/.test(file);
    const source = event.source && oneLine(shortAddress(event.source, page));
    const fatal = cause !== undefined && step.outcome?.verdict === "no_effect";
    return fail({
      elements: actedOn(own),
      severity: fatal || message.startsWith(OVERLAY_ERROR) ? "high" : "medium",
      summary: `${cause ?? "The page"} throws ${quote(message, 140)}${fatal ? ", and nothing else happens" : ""}.`,
      measured: `an uncaught error${source ? ` at ${source}` : ""}`,
      expected: "no uncaught error",
      cause: source ? { rule: oneLine(message), source } : undefined,
      // A script within a page is on every page that shares its template, so only a file of its own tells errors apart.
      key: `${textPattern(message)} ${inScript ? addressPattern(file, page).replace(/.*\//, "") : ""}`,
      harm: message.startsWith(OVERLAY_ERROR) ? 1 : cause ? 0.8 : 0.5,
    });
  });
}

export const pageError: StepCheck = {
  kind: "page-error",
  sort: "step",
  severity: "medium",
  means: "The page throws an error that nothing catches.",
  exemptions: EXEMPTIONS,
  evaluate,
  assert: (test) =>
    expectNoFault(
      test,
      "errors",
      stableStart(
        quotedIn(test.finding.summary)
          .at(-1)
          ?.replace(/^\w*Error: /, ""),
      ),
    ),
};
