// Judges one assertion on one screen. `failed` and `not_found` mean that it does not hold, `unverified` that nothing is known.
import type { ActionOf, ElementState, Locator, LookingStep, Operator } from "../core/action.js";
import { usageError } from "../core/errors.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold, quote } from "../core/text.js";
import { locatorText } from "../snapshot/action-text.js";
import { closeness, WHOLE_WORDS } from "../snapshot/label.js";
import { labelIn, parseLocator } from "../snapshot/locator.js";
import { nodeLabel, nodeLine } from "../snapshot/node-text.js";
import { runsWith, textOfNode, valueBeside } from "../snapshot/reading.js";
import { numberIn } from "../snapshot/shared/numberIn.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult } from "./action-result.js";
import type { OpenApp } from "./open-app.js";
import { innermost, type LocatorMatches, matchesOf, notFound, resolve } from "./resolve.js";

/** How things stand after one look. Unless it is `final`, it is the result only if the time runs out. */
export type WaitState = ActionResult & { node?: UiNode; final?: boolean };

export const met = (summary: string, node?: UiNode): WaitState => ({
  verdict: "satisfied",
  summary,
  node,
  final: true,
});
export const unknown = (summary: string, node?: UiNode): WaitState => ({ verdict: "unverified", summary, node });
const judged = (holds: boolean, summary: string, node?: UiNode): WaitState =>
  holds ? met(summary, node) : { verdict: "failed", summary, node };

/** What is scrolled under a bar within this share of the viewport's top is as good as scrolled out of view. */
const TOP_BAR = 0.2;
/** Sums of money differ by less than this only through rounding in binary. */
const SAME_NUMBER = 1e-6;

const STATES: Record<ElementState, (node: UiNode) => boolean | undefined> = {
  enabled: (node) => !node.disabled,
  disabled: (node) => node.disabled,
  checked: (node) => node.checked === true || node.pressed,
  unchecked: (node) => !node.checked && !node.pressed,
  selected: (node) => node.selected || node.current || node.pressed,
  unselected: (node) => !(node.selected || node.current || node.pressed),
  expanded: (node) => node.expanded,
  collapsed: (node) => !node.expanded,
  valid: (node) => !node.invalid,
  invalid: (node) => node.invalid,
  focused: (node) => node.focused,
  readonly: (node) => node.readonly,
  "in-view": (node) => node.visibility === "visible" || node.visibility === "covered",
};

function compares(seen: number, is: Operator, written: string): boolean {
  const wanted = numberIn(written);
  if (Number.isNaN(wanted)) throw usageError(`${quote(written)} is no number to compare with.`);
  const order = Math.abs(seen - wanted) < SAME_NUMBER ? "=" : seen < wanted ? "<" : ">";
  return is === "!=" ? order !== "=" : is.includes(order);
}

/** All that a locator matches and that is drawn, in reading order. A plain label may run over several elements. */
async function drawn(app: OpenApp, target: Locator, screen: Observation): Promise<LocatorMatches> {
  const matches = await matchesOf(app, target, screen);
  const parsed = typeof target === "string" ? parseLocator(target) : undefined;
  const plain = matches.all.length === 0 && parsed?.by === "label" && !parsed.role;
  const all = plain ? runsWith(parsed.label, screen) : matches.all.filter(({ visibility }) => visibility !== "hidden");
  const tree = treeOf(screen);
  return { ...matches, all: all.toSorted((a, b) => tree.position(a) - tree.position(b)) };
}

/** Why the lack of an element on this screen shows nothing. */
function whyUnreadable({ dialog, degenerate, loading }: Observation): string | undefined {
  if (dialog) return `a dialog hides the screen: ${quote(dialog.message)}`;
  return degenerate ? "the app gives no usable tree" : loading ? "the next page is still loading" : undefined;
}

function missing(app: OpenApp, target: Locator, screen: Observation, matches?: LocatorMatches): WaitState {
  const unreadable = whyUnreadable(screen);
  return unreadable ? unknown(unreadable) : (matches?.missing ?? notFound(app, target, screen, true));
}

export function inDialog(locator: Locator, { dialog }: Observation): string | undefined {
  const wanted = typeof locator === "string" ? parseLocator(locator) : undefined;
  const says = dialog && wanted?.by === "label" && closeness(dialog.message, fold(wanted.label)) > 0;
  return says ? `a ${dialog.type} dialog says ${quote(dialog.message, 300)}` : undefined;
}

async function shown(app: OpenApp, target: Locator, screen: Observation): Promise<WaitState> {
  const said = inDialog(target, screen);
  if (said) return met(said);
  const matches = await drawn(app, target, screen);
  const scrolledAway = ({ visibility, box }: UiNode): boolean =>
    visibility === "offscreen" ||
    (visibility === "covered" && Boolean(screen.scroll?.y) && box.y < screen.viewport.height * TOP_BAR);
  const ranked = [...matches.best, ...matches.all];
  const node = ranked.find(({ visibility }) => visibility === "visible") ?? ranked.find(scrolledAway);
  if (node)
    return met(
      `${nodeLabel(node, 200)} is ${node.visibility === "visible" ? "visible" : "drawn, further along the page"}`,
      node,
    );
  const [other] = ranked;
  if (!other) return missing(app, target, screen, matches);
  const summary = `${nodeLabel(other)} is ${other.visibility === "blocked" ? "behind a dialog" : other.visibility}`;
  return other.visibility === "hidden" ? judged(false, summary, other) : unknown(summary, other);
}

export async function absent(app: OpenApp, target: Locator, screen: Observation): Promise<WaitState> {
  const { all, missing, noScope } = await drawn(app, target, screen);
  if (noScope) return unknown(`${missing?.summary}, so there is nothing to look in`);
  const isUnknownRef = missing?.verdict === "not_found" && labelIn(target) === undefined && !/>>/.test(`${target}`);
  if (isUnknownRef) return { ...missing, final: true };
  const [node] = innermost(all, screen);
  if (node) return judged(false, `${nodeLabel(node, 200)} is still there`, node);
  const unreadable = whyUnreadable(screen);
  if (unreadable) return unknown(unreadable);
  return met(`nothing matches ${locatorText(target)}${screen.skipped?.length ? " in what could be read" : ""}`);
}

/** The one element that is meant, or why there is none. */
async function one(app: OpenApp, target: Locator, screen: Observation, purpose?: "field"): Promise<UiNode | WaitState> {
  const found = await resolve(app, target, screen, { purpose });
  if (found.found) return found.node ?? unknown("no element is at that point");
  return found.verdict === "not_found" ? missing(app, target, screen, await matchesOf(app, target, screen)) : found;
}

/** A field's value, an element's text, or the value beside a bare caption. */
async function reading(app: OpenApp, target: Locator, screen: Observation) {
  const found = await one(app, target, screen, "field");
  if ("verdict" in found) return found;
  const label = labelIn(target);
  const node = (label && valueBeside(found, label, screen)) || found;
  return { node, text: textOfNode(node, screen), caption: node === found ? undefined : found };
}

async function reads(app: OpenApp, { target, text = "", not }: ActionOf<"expect">, screen: Observation) {
  const read = await reading(app, target, screen);
  if ("verdict" in read) return read;
  const wanted = fold(text);
  const agrees = (node: UiNode | undefined): boolean => {
    const own = node ? textOfNode(node, screen) : "";
    return wanted && !node?.editable
      ? closeness(own, wanted) >= WHOLE_WORDS
      : node !== undefined && fold(own) === wanted;
  };
  const node = read.caption && agrees(read.caption) ? read.caption : read.node;
  return judged(agrees(node) !== Boolean(not), `it reads ${quote(textOfNode(node, screen), 200)}`, node);
}

async function counted(app: OpenApp, target: Locator, screen: Observation): Promise<UiNode[] | WaitState> {
  const { all, missing, noScope } = await drawn(app, target, screen);
  const unreadable = noScope ? `${missing?.summary}, so there is nothing to look in` : whyUnreadable(screen);
  return unreadable ? unknown(unreadable) : innermost(all, screen);
}

async function inOrder(app: OpenApp, targets: Locator[], screen: Observation): Promise<WaitState> {
  let previous: UiNode | undefined;
  for (const target of targets) {
    const matches = await drawn(app, target, screen);
    const [node] = innermost(matches.all, screen);
    if (!node) return missing(app, target, screen, matches);
    const [at, before] = [node, previous].map((each) => (each ? treeOf(screen).position(each) : -1));
    if (at === undefined || at < 0) return unknown(`the tree does not list ${locatorText(target)}, so it has no place`);
    if (previous && at < (before ?? -1))
      return judged(false, `${nodeLabel(node)} comes before ${nodeLabel(previous)}`, node);
    previous = node;
  }
  return met("they are in that order");
}

async function keep(app: OpenApp, { name, target, count }: ActionOf<"keep">, screen: Observation): Promise<WaitState> {
  const found = count ? await counted(app, target, screen) : await reading(app, target, screen);
  if ("verdict" in found) return found;
  const text = Array.isArray(found) ? String(found.length) : found.text;
  app.kept.set(name, text);
  return met(`it is ${quote(text, 200)}`, Array.isArray(found) ? undefined : found.node);
}

export async function judgeAssertion(
  app: OpenApp,
  step: Exclude<LookingStep, { verb: "wait" | "gone" | "pause" }>,
  screen: Observation,
): Promise<WaitState> {
  switch (step.verb) {
    case "expect":
      if (step.state === "text") return reads(app, step, screen);
      return (step.state === "absent" ? absent : shown)(app, step.target, screen);
    case "expect-state": {
      const found = await one(
        app,
        step.target,
        screen,
        /checked|valid|readonly/.test(step.state) ? "field" : undefined,
      );
      if ("verdict" in found) return found;
      const node = treeOf(screen).controlOf(found) ?? found;
      return judged(STATES[step.state](node) === true, `it is ${nodeLine({ ...node, options: undefined })}`, node);
    }
    case "expect-count": {
      const nodes = await counted(app, step.target, screen);
      if ("verdict" in nodes) return nodes;
      return judged(compares(nodes.length, step.is, step.value), `${nodes.length} found`, nodes.at(-1));
    }
    case "expect-number": {
      const read = await reading(app, step.target, screen);
      if ("verdict" in read) return read;
      const summary = `it reads ${quote(read.text, 200)}`;
      // A number in the label itself, as in "Row 2", is not the one that is asked for.
      const seen = [fold(read.text).replace(fold(labelIn(step.target) ?? ""), " "), read.text]
        .map(numberIn)
        .find(Number.isFinite);
      if (seen === undefined) return unknown(`${summary}, which has no number`, read.node);
      return judged(compares(seen, step.is, step.value), summary, read.node);
    }
    case "expect-order":
      return inOrder(app, step.targets, screen);
    case "expect-url":
      if (screen.url === undefined) return { ...unknown("this app has no address"), final: true };
      return judged(screen.url.includes(step.text) !== Boolean(step.not), `it is ${quote(screen.url, 200)}`);
    case "keep":
      return keep(app, step, screen);
  }
}
