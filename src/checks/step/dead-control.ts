import { bottom, centre, distanceTo } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { ElementRecord, Outcome } from "../../core/outcome.js";
import { isIdleLabel } from "../../heuristics/idle-labels.js";
import { asksToChoose } from "../../heuristics/label-words.js";
import { showsMore } from "../../heuristics/write-words.js";
import { digest } from "../../snapshot/identity.js";
import { formsOn, takesText } from "../../snapshot/page/forms.js";
import { keypadOn } from "../../snapshot/page/keypad.js";
import { PageView } from "../../snapshot/page/view.js";
import { treeOf } from "../../snapshot/tree.js";
import { type CheckResult, type Exemption, exemptionOf, fail, type StepCheck, suppressed } from "../check.js";
import { namelessIdentity, nodeOf, scopeOf } from "../control-identity.js";
import { controlLabel } from "../control-label.js";
import { isNeededScript, isWidgetScript } from "../held-back.js";
import { findingId, selectorPattern, textPattern } from "../keys.js";
import { actedOn, type StepFacts, trigger } from "./facts.js";

/** Whatever else takes a press may listen for another reason, such as to close a menu. */
const PROMISES_AN_EFFECT = /^(button|link|tab|menuitem|menuitemcheckbox|checkbox|switch)$/;
const BESIDE = 60;
const PAGER_NODES = 6;
/** A control that is no larger than this has no room for words. */
const DOT = 24;
/** A scientific calculator has keys this many of their widths from the digits. */
const KEYPAD_WIDTHS = 8;
const ENTERS_OR_ERASES = /^(\d|A?C|CE|<-|[←⌫]|.{9,})$/;
/** What the script of a chat may wire up after all. */
const OPENS_A_WIDGET = /chat|help|support|contact|message|talk/i;

const isPlaceholder = (href: string): boolean => /^javascript:|#!?$/.test(href);

/** A link to the page that it is on, or to a part of that page, has nowhere to go. */
function leadsHere(href: string, url: string | undefined): boolean {
  const bare = (address: string): string => address.replace(/#.*/s, "").replace(/\/(index\.\w+)?(?=\?|$)/, "");
  return !isPlaceholder(href) && url !== undefined && bare(href) === bare(url);
}

/** A form that is not filled in is refused by the browser, in a bubble that no tree shows, or quietly by the app. */
function lacksInput(node: UiNode, screen: Observation): boolean {
  const { nodes } = screen;
  const fields = nodes.filter((other) => other.editable || other.required || other.invalid);
  const empty = (field: UiNode): boolean => !field.value && field.checked !== true;
  const ofForm = fields.filter((field) => node.form !== undefined && field.form === node.form);
  if (node.submits && ofForm.some((field) => field.invalid || (field.required && empty(field)))) return true;
  const view = new PageView(screen);
  const form = formsOn(view).find(({ submit }) => submit === node);
  const isUnpicked = (other: UiNode): boolean =>
    other.role === "combobox" && asksToChoose(other.value ?? "") && view.scopeOf(other) === view.scopeOf(node);
  // The app need not say which fields it wants. The scout fills them all before it gives a form up.
  if (form && (form.fields.some((field) => takesText(field) && empty(field)) || view.nodes.some(isUnpicked)))
    return true;
  // The button after a file chooser has nothing to send until a file is chosen.
  const previous = nodes.slice(0, nodes.indexOf(node)).findLast((other) => other.actionable);
  if (node.role === "button" && previous?.inputType === "file" && !previous.value) return true;
  const inLine = (field: UiNode): boolean =>
    centre(node.box).y >= field.box.y && centre(node.box).y <= bottom(field.box);
  const beside = fields.filter(
    (field) => inLine(field) && distanceTo(field.box, centre(node.box)) < BESIDE + node.box.width / 2,
  );
  return beside.some(empty);
}

function isChosen(node: UiNode, { before }: StepFacts): boolean {
  const parent = treeOf(before).get(node.parent);
  const isOn = ({ current, selected }: UiNode): boolean => Boolean(current || selected);
  return Boolean(node.pressed) || isOn(node) || (parent?.role === "listitem" && isOn(parent));
}

/** Beside "1 of 1" or "1–8 of 8", no state exists in which Next, or the one dot of a carousel, has something to do. */
function isAtLastPage(node: UiNode, { before }: StepFacts): boolean {
  const at = treeOf(before).position(node);
  const around = before.nodes.slice(Math.max(0, at - PAGER_NODES), at + PAGER_NODES).map(({ name }) => name);
  const turns = showsMore(node.name) || !/\p{L}/u.test(node.name) || Math.max(node.box.width, node.box.height) <= DOT;
  return turns && /(?<!\d)(\d+)\s*(?:\/|\p{L}{2,4})\s*\1(?!\d)/u.test(around.join(" "));
}

/** A key among a calculator's that neither enters nor erases, such as + or MS. */
function isOperator(node: UiNode, { before }: StepFacts): boolean {
  const distances =
    keypadOn(before.nodes)?.digits.map(({ box }) => distanceTo(box, centre(node.box)) / box.width) ?? [];
  return Math.min(...distances) < KEYPAD_WIDTHS && !ENTERS_OR_ERASES.test(node.name);
}

const isControl = ({ actionable, role }: UiNode): boolean => Boolean(actionable) && role !== "generic";

const EXEMPTIONS: Exemption<[UiNode, StepFacts]>[] = [
  { name: "disabled", means: "The control is disabled.", applies: (node) => node.disabled },
  { name: "already-chosen", means: "It is the current tab, page or choice.", applies: isChosen },
  {
    name: "link-to-this-page",
    means: "The link leads to the page that it is on.",
    applies: (node, { before }) =>
      [node, ...treeOf(before).ancestors(node)].some(({ href }) => href && leadsHere(href, before.url)),
  },
  {
    name: "link-to-another-app",
    means: "The link opens another app, such as a mail program.",
    applies: ({ href, role }, { before }) =>
      (href && !/^(https?|file|javascript):/.test(href)) || (before.windowOrigin && role === "link"),
  },
  {
    name: "nothing-to-do",
    means: "Its label, such as Reset or Copy, allows it to have no visible effect.",
    applies: ({ name, description }, { before }) =>
      isIdleLabel(name || description || "", { desktop: Boolean(before.windowOrigin) }),
  },
  {
    name: "last-page",
    means: "It turns the page, or is the dot of a carousel, and the pager says that there is no other.",
    applies: isAtLastPage,
  },
  {
    name: "operator",
    means: "It is a calculator's key whose effect may show only with a later one.",
    applies: isOperator,
  },
  {
    name: "only-selects",
    means:
      "It is a part of a diagram, is there to be dragged, or holds controls of its own, so a press may only select it.",
    applies: (node, { before }) =>
      node.tag !== "button" &&
      node.role === "button" &&
      (node.tag === "g" ||
        node.gesture === "drag" ||
        treeOf(before).descendants(node, 40).filter(isControl).length > 1),
  },
  {
    name: "input-missing",
    means: "Its form, or the field beside it, is not filled in.",
    applies: (node, { before }) => lacksInput(node, before),
  },
  {
    name: "script-held",
    means: "Its code may be in a script that was held back.",
    applies: (node, { held }) =>
      held.filter(isNeededScript).some((script) => !isWidgetScript(script) || OPENS_A_WIDGET.test(node.name)),
  },
  { name: "worked-before", means: "The same control had an effect at another time." },
];

function keysOf(node: UiNode, { selector }: ElementRecord, before: Observation) {
  const scope = scopeOf(before, node);
  const name = textPattern(node.name);
  const control = `${node.role} ${name || namelessIdentity(before, node)}`;
  // Links that were never given an address are one oversight, however many they are.
  if (isPlaceholder(node.href ?? "")) return { scope, key: "placeholder link", controls: [digest(control)] };
  const formerId = findingId({ kind: "dead-control", key: `${node.role} ${name || selectorPattern(selector)}` });
  return { scope, formerId, key: `${scope} ${control}` };
}

function isPlainPress({ action, rawPoint }: Outcome): boolean {
  if (action.verb !== "press" || rawPoint) return false;
  return (
    (action.button ?? "left") === "left" && !action.holdMs && !action.modifiers?.length && (action.count ?? 1) === 1
  );
}

function evaluate(step: StepFacts): CheckResult[] {
  const { outcome, before, events } = step;
  const element = outcome?.element;
  if (outcome?.verdict !== "no_effect" || !element || !isPlainPress(outcome) || outcome.unsettled) return [];
  // A request or an error shows that it is wired up. If that failed, another check says so.
  const didSomething = events.some((event) => event.type !== "log" && event.type !== "navigation");
  const node = nodeOf(before, element);
  if (didSomething || !node || !PROMISES_AN_EFFECT.test(node.role)) return [];
  const exemption = exemptionOf(EXEMPTIONS, node, step);
  if (exemption) return [suppressed(exemption, controlLabel(element))];
  const unwired = node.href !== undefined && isPlaceholder(node.href);
  const main = node.role === "button" && node.name !== "";
  return [
    fail({
      elements: actedOn(step),
      severity: main ? "high" : "medium",
      summary: `${trigger(step)} does nothing${unwired ? ": it links to no address" : ""}.`,
      // Only a page's requests are seen.
      measured: `the press arrived; nothing changed on the screen${before.url ? ", and no request was made" : ""}`,
      expected: "an effect, or a control that looks disabled",
      ...keysOf(node, element, before),
      harm: unwired ? 0.4 : 0.7,
    }),
  ];
}

export const deadControl: StepCheck = {
  kind: "dead-control",
  sort: "step",
  severity: "medium",
  means: "A press reaches a control, and causes no change, request or error.",
  exemptions: EXEMPTIONS,
  evaluate,
  assert({ lastPressed, call }) {
    const control = lastPressed();
    if (!control) return undefined;
    return {
      takesLastStep: true,
      last: [`expect(await ${call("hasEffect", control)}, "the press has an effect").toBe(true);`],
    };
  },
};
