import type { Sighting } from "../../core/finding.js";
import { bottom, centre, distanceTo } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { ElementRecord, Outcome } from "../../core/outcome.js";
import { digest } from "../../snapshot/identity.js";
import { treeOf } from "../../snapshot/tree.js";
import { namelessIdentity, nodeOf, scopeOf } from "../control-identity.js";
import { isNeededScript, isWidgetScript } from "../held-back.js";
import { findingId, selectorPattern, textPattern } from "../keys.js";
import { type Step, sightingOf, trigger } from "./facts.js";
import { isIdleLabel } from "./idle-labels.js";

/** Whatever else takes a press may listen for another reason, such as to close a menu. */
const PROMISES_AN_EFFECT = /^(button|link|tab|menuitem|menuitemcheckbox|checkbox|switch)$/;
const BESIDE = 60;
/** What the script of a chat may wire up after all. */
const OPENS_A_WIDGET = /chat|help|support|contact|message|talk/i;

const isPlaceholder = (href: string): boolean => /^javascript:|#!?$/.test(href);

/** A link to the page that it is on, or to a part of that page, has nowhere to go. */
function leadsHere(href: string, url: string | undefined): boolean {
  const bare = (address: string): string => address.replace(/#.*/s, "").replace(/\/(index\.\w+)?(?=\?|$)/, "");
  return !isPlaceholder(href) && url !== undefined && bare(href) === bare(url);
}

/** A form that is not filled in is refused by the browser, in a bubble that no tree shows, or quietly by the app. */
function lacksInput(node: UiNode, { nodes }: Observation): boolean {
  const fields = nodes.filter((other) => other.editable || other.required || other.invalid);
  const empty = (field: UiNode): boolean => !field.value && field.checked !== true;
  const ofForm = fields.filter((field) => node.form !== undefined && field.form === node.form);
  if (node.submits && ofForm.some((field) => field.invalid || (field.required && empty(field)))) return true;
  if (node.submits && ofForm.length > 0 && ofForm.every(empty)) return true;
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

function mayDoNothing(node: UiNode, before: Observation): boolean {
  const parent = treeOf(before).get(node.parent);
  const isOn = ({ current, selected }: UiNode): boolean => Boolean(current || selected);
  if (node.disabled || node.pressed || isOn(node) || (parent?.role === "listitem" && isOn(parent))) return true;
  if (node.href && (leadsHere(node.href, before.url) || !/^(https?|file|javascript):/.test(node.href))) return true;
  const desktop = Boolean(before.windowOrigin);
  if (desktop && node.role === "link") return true;
  return isIdleLabel(node.name || node.description || "", { desktop }) || lacksInput(node, before);
}

/** Its code may be in a script that was held back. */
const mayLackItsScript = (node: UiNode, { held }: Step): boolean =>
  held.filter(isNeededScript).some((script) => !isWidgetScript(script) || OPENS_A_WIDGET.test(node.name));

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

export function deadControl(step: Step): Sighting[] {
  const { outcome, before, events } = step;
  const element = outcome?.element;
  if (outcome?.verdict !== "no_effect" || !element || !isPlainPress(outcome) || outcome.unsettled) return [];
  // A request or an error shows that it is wired up. If that failed, another check says so.
  const didSomething = events.some((event) => event.type !== "log" && event.type !== "navigation");
  const node = nodeOf(before, element);
  if (didSomething || !node || !PROMISES_AN_EFFECT.test(node.role) || mayDoNothing(node, before)) return [];
  if (mayLackItsScript(node, step)) return [];
  const unwired = node.href !== undefined && isPlaceholder(node.href);
  const main = node.role === "button" && node.name !== "";
  return [
    sightingOf(step, {
      kind: "dead-control",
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
