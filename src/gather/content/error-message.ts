// Finds an error message that stands in place of a screen's content.

import { frameAround } from "../../checks/control-identity.js";
import type { ErrorMessage } from "../../checks/facts.js";
import { firstThatHolds } from "../../core/first-that-holds.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { fold, oneLine } from "../../core/text.js";
import * as says from "../../heuristics/error-words.js";
import { ERROR_PAGE } from "../../heuristics/thresholds.js";
import { treeOf } from "../../snapshot/tree.js";

const { leadIn, openingLines, otherWords } = ERROR_PAGE;

const statesFailure = ({ name }: UiNode): boolean => says.SAYS_FAILURE.test(fold(name.slice(0, 200)));
const isTechnical = ({ name }: UiNode): boolean => (says.TECHNICAL.exec(name.slice(0, 600))?.index ?? 1e9) <= leadIn;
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
  lines.some((line) => says.DISCUSSES.test(line.name.slice(0, isStackTrace(line) ? leadIn : 1000)));
const isDeliberate = (lines: UiNode[]): boolean =>
  !lines.some(isTechnical) && lines.some(({ name }) => says.DELIBERATE.test(name));
/** The message of a form is beside its fields, and that of a failed action beside the controls that are still there. */
const isStillUsable = (content: UiNode[]): boolean =>
  content.some((node) => node.value !== undefined && node.role !== "searchbox") ||
  content.filter(({ role, name }) => role === "button" && !says.WAY_OUT.test(name)).length > 1;
/** A dialog that tells of an error leaves the page behind it as it was. */
const isOverThePage = ({ nodes }: Observation): boolean => nodes.some(({ visibility }) => visibility === "blocked");

/** It may be long, with source code and tables of settings, but it opens with its error. */
function frameworkPage(lines: UiNode[]): ErrorMessage | undefined {
  const opening = lines.slice(0, openingLines);
  const headline = opening.find(({ role }) => role === "heading") ?? opening[0];
  if (!headline || !(isError(headline) || says.FRAMEWORK_HEADING.test(headline.name))) return undefined;
  const text = lines.map(({ name }) => name).join(" ");
  if (!says.FRAMEWORK_PAGE.test(text.slice(0, 200_000)) || /\bstatus=40\d|Page not found/.test(text)) return undefined;
  const prose = lines.slice(0, 2 * openingLines).filter(({ name }) => !says.FRAMEWORK_PAGE.test(name));
  const exempt = discussesError(prose) || isAboutErrors([headline]) ? "about-errors" : undefined;
  return { sort: "framework", message: oneLine(headline.name), exempt };
}

function bareMessage(content: UiNode[]): ErrorMessage | undefined {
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
  const hasContent = wordsIn(other) > otherWords[headline ? "headline" : "inPassing"] || sections > 1 || pictured > 2;
  // A message after some of the page's own text is a notice on that page.
  const isNotice = !headline && other.length > sections;
  if (hasContent || isNotice) return undefined;
  const exempt = firstThatHolds({
    "still-usable": isStillUsable(content),
    "about-errors": isAboutErrors(lines) || discussesError(lines),
    deliberate: isDeliberate(lines),
  });
  return { sort: isTechnical(stated) ? "technical" : "message", message: oneLine(stated.name), exempt };
}

export function findErrorMessage(observation: Observation): ErrorMessage | undefined {
  const tree = treeOf(observation);
  const shown = observation.nodes.filter(({ visibility }) => visibility === "visible" || visibility === "offscreen");
  const framework = frameworkPage(shown.filter(isLine));
  if (framework && !framework.exempt) return framework;
  const bare = bareMessage(shown.filter((node) => !frameAround(tree, node) && !tree.get(node.parent)?.actionable));
  return bare && isOverThePage(observation) ? { ...bare, exempt: "in-dialog" } : (bare ?? framework);
}
