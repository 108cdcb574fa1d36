import { quote } from "../../core/text.js";
import { FROM_SERVER } from "../../heuristics/error-words.js";
import { expectWhenQuiet, quotedIn, SHOWS_SOMETHING, stableStart } from "../assertion.js";
import { type CheckResult, type Exemption, fail, incomplete, type ScreenCheck, suppressed } from "../check.js";
import { routeOf } from "../control-identity.js";
import type { ErrorMessage, ScreenFacts } from "../facts.js";
import { shortAddress, textPattern } from "../keys.js";

const SORTS: Record<ErrorMessage["sort"], string> = {
  message: "an error message",
  technical: "an error message meant for programmers",
  framework: "a framework's error page",
};

const EXEMPTIONS: Exemption[] = [
  {
    name: "error-status",
    means: "The page came with a status of 400 or more, which is a failed request or a refusal.",
  },
  { name: "in-dialog", means: "The message is in a dialog, which leaves the page behind it as it was." },
  { name: "still-usable", means: "The page still has its fields or buttons." },
  { name: "about-errors", means: "The page is about errors, as a log, a tracker or a manual is." },
  { name: "deliberate", means: "It tells of a missing page, a refusal or a planned stop." },
];

function evaluate({ errorMessage, url, title, held, picture }: ScreenFacts): CheckResult[] {
  if (!errorMessage) return [];
  const { sort, message, exempt } = errorMessage;
  if (exempt) return [suppressed(exempt, message)];
  if (held.awaited && (sort === "message" || !FROM_SERVER.test(message)))
    return [incomplete("an error message may follow from a request that was held back")];
  const subject = url ? `The page ${quote(shortAddress(url, url))}` : "The screen";
  // A technical message names its cause, which is one on however many pages it shows.
  const page = sort === "technical" ? "" : url ? routeOf(url) : textPattern(title);
  return [
    fail({
      summary: `${subject} shows only an error: ${quote(message, 140)}.`,
      measured: `${SORTS[sort]} stands in place of the content: ${quote(message, 200)}`,
      expected: "the content that was asked for",
      key: `${page} ${textPattern(message.slice(0, 80))}`,
      picture,
      harm: 0.95,
    }),
  ];
}

export const errorPage: ScreenCheck = {
  kind: "error-page",
  sort: "screen",
  severity: "high",
  means: "A screen has an error message in place of its content.",
  replacesScreen: true,
  needs: ["errorMessage"],
  exemptions: EXEMPTIONS,
  evaluate,
  // The message may come only after the page's requests have ended, and a blank page is no cure.
  assert(test) {
    const message = stableStart(quotedIn(test.finding.measured)[0]).slice(0, 60);
    const gone = `await expect(page.getByText(${test.literal(message)}).filter({ visible: true })).toHaveCount(0);`;
    return message ? expectWhenQuiet(test, SHOWS_SOMETHING, gone) : undefined;
  },
};
