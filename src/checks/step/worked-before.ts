// A control that had an effect at another time is not dead: what it does had been done already.

import type { Sighting } from "../../core/finding.js";
import { centre, contains } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { ElementRecord, Outcome } from "../../core/outcome.js";
import { fold } from "../../core/text.js";
import { wording } from "../../snapshot/identity.js";
import { nodeOf, routeOf, scopeOf } from "../control-identity.js";

/** A step with the screen that it was made on, where one was kept, and the addresses before and after it. */
export interface Press {
  outcome: Outcome;
  before?: Observation;
  from?: string;
  to?: string;
}

/** A press whose request was held is wired up too. One that only moved the focus shows nothing. */
export const hadEffect = ({ verdict, action, diff, summary, events }: Outcome): boolean =>
  action.verb === "press" &&
  (verdict === "changed"
    ? Boolean(diff) || !summary.startsWith("the focus")
    : events.some(({ type }) => type === "held"));

/** "Active 6" is "Active 5" once a task is done. A name that is only a number, as in a pager, is not another. */
const isSameName = (a = "", b = ""): boolean => a === b || (/\p{L}/u.test(a) && wording(a) === wording(b));

/** Choosing a control changes its classes, and so its selector, but leaves it where it is. */
export const isSameElement = (a: ElementRecord | undefined, b: ElementRecord | undefined): boolean =>
  a !== undefined &&
  b !== undefined &&
  isSameName(a.name, b.name) &&
  (a.selector === b.selector || (a.role === b.role && contains(a.box, centre(b.box))));

/** With no other of its name on its screen, it is that control wherever it has moved to. */
function isOnlyNamesake({ outcome: { element }, before }: Press, dead?: ElementRecord): boolean {
  const isNamesake = (other?: Pick<ElementRecord, "role" | "name">) =>
    other?.role === dead?.role && isSameName(other?.name, dead?.name);
  return Boolean(dead?.name) && isNamesake(element) && before?.nodes.filter(isNamesake).length === 1;
}

const isOnPage = (scope: string, url: string | undefined): boolean =>
  url !== undefined && scope.startsWith(`${routeOf(url)} `);

function isSameControl({ outcome, before, from }: Press, scope: string): boolean {
  const node = before && outcome.element && nodeOf(before, outcome.element);
  if (node) return scopeOf({ ...before, url: from ?? before.url }, node) === scope;
  // Nobody looked at the screen, as in a session, so only its address is known.
  return from === undefined || scope.startsWith("frame ") || isOnPage(scope, from);
}

/** A button "Cart" that led to /cart has nowhere to go from there. */
function ledToThisPage({ outcome, to }: Press, scope: string, earlier?: Press): boolean {
  const said = fold(outcome.element?.name ?? "").match(/\p{L}{3,}/gu) ?? [];
  const cameBack = isOnPage(scope, earlier?.from) && areInOneMenu(earlier?.outcome.element, outcome.element);
  return isOnPage(scope, to) && (cameBack || said.some((word) => fold(scope).includes(word)));
}

/** Two controls of one sort and height, in one row or column. */
function areInOneMenu(a?: ElementRecord, b?: ElementRecord): boolean {
  if (!a || !b || a.role !== b.role || a.name === b.name) return false;
  return a.box.height === b.box.height && (a.box.x === b.box.x || a.box.y === b.box.y);
}

export function workedBefore(presses: readonly Press[]): (sighting: Sighting) => boolean {
  const worked = presses.filter(({ outcome }) => hadEffect(outcome));
  return ({ kind, scope, elements: [dead] }) =>
    kind === "dead-control" &&
    worked.some((press) => {
      if (!isSameElement(press.outcome.element, dead) && !(scope && isOnlyNamesake(press, dead))) return false;
      // A run of version 0.1.0 has no scopes, and keeps the findings that it had.
      return (
        scope === undefined ||
        isSameControl(press, scope) ||
        ledToThisPage(press, scope, presses[presses.indexOf(press) - 1])
      );
    });
}
