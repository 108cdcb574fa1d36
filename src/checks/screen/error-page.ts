// error-page: a screen that has an error message in place of its content.

import type { Observation, UiNode } from "../../core/observation.js";
import { fold, oneLine, quote } from "../../core/text.js";
import * as says from "../../heuristics/error-words.js";
import { treeOf } from "../../snapshot/tree.js";
import { expectWhenQuiet, quotedIn, SHOWS_SOMETHING, stableStart } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import { frameAround, routeOf } from "../control-identity.js";
import type { ErrorPage, ScreenFacts } from "../facts.js";
import { shortAddress, textPattern } from "../keys.js";

/** How many words of something else may stand with the message: under a heading that states it, and otherwise. */
const OTHER_WORDS = { headline: 30, inPassing: 6 };
/** A technical message begins within so many characters of its line. Later on, a sentence speaks of it. */
const LEAD_IN = 40;
const OPENING_LINES = 4;

const SORTS: Record<ErrorPage["sort"], string> = {
  message: "an error message",
  technical: "an error message meant for programmers",
  framework: "a framework's error page",
};

const statesFailure = ({ name }: UiNode): boolean => says.SAYS_FAILURE.test(fold(name.slice(0, 200)));
const isTechnical = ({ name }: UiNode): boolean => (says.TECHNICAL.exec(name.slice(0, 600))?.index ?? 1e9) <= LEAD_IN;
const isStackTrace = ({ name }: UiNode): boolean => says.STACK_FRAME.test(name.slice(0, 1000));
const isError = (line: UiNode): boolean => statesFailure(line) || isTechnical(line);
const isLine = ({ role, name, actionable }: UiNode): boolean =>
  name !== "" && !actionable && /^(text|heading|cell|rowheader|columnheader|listitem|alert|status)$/.test(role);
const wordsIn = (lines: UiNode[]): number =>
  lines.reduce((sum, { name }) => sum + (name.match(/[\u3040-\u9fff]{1,2}|\p{L}+/gu)?.length ?? 0), 0);

const isAboutErrors = (lines: UiNode[]): boolean =>
  lines.some(
    (line) =>
      line.role === "heading" && !isTechnical(line) && says.ABOUT_ERRORS.test(line.name.replace(/\(see .*/, "")),
  );
const discussesError = (lines: UiNode[]): boolean =>
  lines.some((line) => says.DISCUSSES.test(line.name.slice(0, isStackTrace(line) ? LEAD_IN : 1000)));
const isDeliberate = (lines: UiNode[]): boolean =>
  !lines.some(isTechnical) && lines.some(({ name }) => says.DELIBERATE.test(name));
/** The message of a form is beside its fields, and that of a failed action beside the controls that are still there. */
const isStillUsable = (content: UiNode[]): boolean =>
  content.some((node) => node.value !== undefined && node.role !== "searchbox") ||
  content.filter(({ role, name }) => role === "button" && !says.WAY_OUT.test(name)).length > 1;
/** A dialog that tells of an error leaves the page behind it as it was. */
const isOverThePage = ({ nodes }: Observation): boolean => nodes.some(({ visibility }) => visibility === "blocked");

/** It may be long, with source code and tables of settings, but it opens with its error. */
function frameworkPage(lines: UiNode[]): ErrorPage | undefined {
  const opening = lines.slice(0, OPENING_LINES);
  const headline = opening.find(({ role }) => role === "heading") ?? opening[0];
  if (!headline || !(isError(headline) || says.FRAMEWORK_HEADING.test(headline.name))) return undefined;
  const text = lines.map(({ name }) => name).join(" ");
  if (!says.FRAMEWORK_PAGE.test(text.slice(0, 200_000)) || /\bstatus=40\d|Page not found/.test(text)) return undefined;
  const prose = lines.slice(0, 2 * OPENING_LINES).filter(({ name }) => !says.FRAMEWORK_PAGE.test(name));
  if (discussesError(prose) || isAboutErrors([headline])) return undefined;
  return { sort: "framework", message: oneLine(headline.name) };
}

function bareMessage(content: UiNode[]): ErrorPage | undefined {
  const lines = content.filter(isLine);
  const stated = lines.find(isTechnical) ?? lines.find(statesFailure);
  if (!stated) return undefined;
  const rest = lines.filter((line) => !isError(line) && !isStackTrace(line) && !says.BARE_ERROR.test(fold(line.name)));
  const first = lines.findIndex(isError);
  const leads = !rest.some((line) => lines.indexOf(line) < first);
  const headline = leads || lines.some((line) => line.role === "heading" && statesFailure(line));
  const other = rest.filter(({ name, role }) => role === "heading" || name.length > 300 || !says.ADVICE.test(name));
  const sections = other.filter(({ role }) => role === "heading").length;
  const pictured = content.filter(({ role }) => /^(img|canvas|video|iframe|table|grid)$/.test(role)).length;
  const hasContent = wordsIn(other) > OTHER_WORDS[headline ? "headline" : "inPassing"] || sections > 1 || pictured > 2;
  // A message after some of the page's own text is a notice on that page.
  const isNotice = !headline && other.length > sections;
  if (hasContent || isNotice || isStillUsable(content)) return undefined;
  if (isAboutErrors(lines) || discussesError(lines) || isDeliberate(lines)) return undefined;
  return { sort: isTechnical(stated) ? "technical" : "message", message: oneLine(stated.name) };
}

export function findErrorPage(observation: Observation): ErrorPage | undefined {
  const tree = treeOf(observation);
  const shown = observation.nodes.filter(({ visibility }) => visibility === "visible" || visibility === "offscreen");
  const framework = frameworkPage(shown.filter(isLine));
  if (framework || isOverThePage(observation)) return framework;
  return bareMessage(shown.filter((node) => !frameAround(tree, node) && !tree.get(node.parent)?.actionable));
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  const { errorPage: found, url, title } = facts;
  if (!found) return [];
  const { sort, message } = found;
  const subject = url ? `The page ${quote(shortAddress(url, url))}` : "The screen";
  // A technical message names its cause, which is one on however many pages it shows.
  const page = sort === "technical" ? "" : url ? routeOf(url) : textPattern(title);
  return [
    failAt(facts, {}, 0.95, {
      severity: "high",
      summary: `${subject} shows only an error: ${quote(message, 140)}.`,
      measured: `${SORTS[sort]} stands in place of the content: ${quote(message, 200)}`,
      expected: "the content that was asked for",
      key: `${page} ${textPattern(message.slice(0, 80))}`,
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
  evaluate,
  // The message may come only after the page's requests have ended, and a blank page is no cure.
  assert(test) {
    const message = stableStart(quotedIn(test.finding.measured)[0]).slice(0, 60);
    const gone = `await expect(page.getByText(${test.literal(message)}).filter({ visible: true })).toHaveCount(0);`;
    return message ? expectWhenQuiet(test, SHOWS_SOMETHING, gone) : undefined;
  },
};
