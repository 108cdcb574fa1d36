// What recheck and a baseline both ask of a finding before they call it fixed or gone.
import { checkOf, isStepKind } from "../checks/registry.js";
import type { Finding } from "../core/finding.js";
import { quote } from "../core/text.js";
import { wording } from "../snapshot/identity.js";
import { type Notice, noticesIn } from "../snapshot/notices.js";
import { type Described, type Expected, newNotices } from "../snapshot/same-place.js";

type FindingGist = Pick<Finding, "kind" | "elements" | "measured">;

/** The element of a finding that a step gave away is the control that was used. */
export const isOnControl = ({ kind, elements }: FindingGist): boolean => isStepKind(kind) && elements.length > 0;

/** What may differ on the screen of a finding once it is fixed. */
export function expectedOf(finding: FindingGist): Expected {
  const { kind, elements, measured } = finding;
  const noPage = checkOf(kind)?.replacesScreen || measured?.includes('" (document) ');
  return { own: elements.flatMap(({ name, text }) => [name, text]), broken: noPage && !isOnControl(finding) };
}

/** Controls that rightly lead to a password field, and to an empty list. */
const ASKS_PASSWORD = /password|account/;
const EMPTIES = /clear|remove|delete|empty|reset|search|filter/;

/** Why the step on a finding's control proves nothing: it ended on a notice, short of what used to fail. */
export function whyStepFellShort({ kind, elements: [control] }: FindingGist, before: Described, after: Described) {
  const label = wording(control?.name ?? "");
  const rightly: Notice[] = noticesIn(label);
  if (ASKS_PASSWORD.test(label)) rightly.push("a login form");
  // Only a page error can hide behind missing data: a request is made, and a control has an effect, without any.
  if (kind !== "page-error" || EMPTIES.test(label) || /box$/.test(control?.role ?? "")) rightly.push("an empty state");
  if (kind === "dead-control") rightly.push("a page that is still loading");
  const notice = newNotices(before, after).find((name) => !rightly.includes(name));
  return notice && `the step leads to ${quote(after.title, 60)}, which looks like ${notice}`;
}
