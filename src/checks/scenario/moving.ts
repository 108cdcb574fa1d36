// Leaves a view and comes back to it, to see what the app has kept.
import type { Observation, UiNode } from "../../core/observation.js";
import { goesBack } from "../../heuristics/scenario-words.js";
import { pageAddress, patternOf } from "../../snapshot/page/addresses.js";
import { labelOf } from "../../snapshot/page/view.js";
import type { Change } from "./model/response.js";
import { mainList } from "./model/rows.js";
import { hasDialog, headingOn, isInFrame, usableOn } from "./model/texts.js";
import type { Steps } from "./property.js";
import type { Tester } from "./tester.js";

/** Loading the answer to a POST again would send the form again. */
export const mayReload = ({ outcome, after }: Change): boolean =>
  after.url !== undefined &&
  outcome.events.filter((event) => event.type === "request").findLast(({ resource }) => resource === "document")
    ?.method !== "POST";

/** The same for the pages of two records. */
export const pathOf = ({ url }: Observation): string => patternOf(new URL(url ?? "app:").pathname);

/** The links that lead to another page of the app, those of its navigation first. */
export function linksAway(screen: Observation): UiNode[] {
  if (!screen.url || hasDialog(screen)) return [];
  const here = pageAddress(screen.url);
  const leadsAway = (href: string) =>
    pageAddress(href) !== here && href.startsWith(`${new URL(here).origin}/`) && !/out\b/.test(href);
  const links = usableOn(screen).filter(({ href }) => href && leadsAway(href));
  return links.toSorted((a, b) => +isInFrame(screen, b) - +isInFrame(screen, a));
}

/** The word for what a form makes, without its ending: "categor" of "Add Category". */
export const subjectOf = (name: string): string | undefined =>
  /^(?:add|create|publish|post|save|submit)(?: new| an?)? (\p{L}{3,}?)(?:y|e)?$/iu.exec(name)?.[1]?.toLowerCase();

/** The link to the page that lists what this form makes. */
export function linkToList(screen: Observation, formName: string): UiNode | undefined {
  const noun = subjectOf(formName);
  if (!noun || (mainList(screen).length > 0 && headingOn(screen)?.name.toLowerCase().includes(noun))) return undefined;
  return linksAway(screen).find(
    ({ name }) => name.toLowerCase().includes(noun) && !/^\W*(add|create|new|post|submit)\b/i.test(name),
  );
}

/** The app's own way up from a record to its list. */
export const wayBackOn = (screen: Observation): UiNode | undefined =>
  usableOn(screen).find((node) => node.actionable && !node.disabled && goesBack(labelOf(node)));

/** Follows a link in a step that is labelled `leave`, and goes back in one that is labelled `return`. */
export function* leaveAndReturn(tester: Tester, link = linksAway(tester.screen)[0]): Steps {
  const { url } = tester.screen;
  if (link && (yield* tester.press(link, "leave")) && tester.screen.url !== url && !tester.screen.windows)
    yield* tester.do({ verb: "back" }, "return");
}
