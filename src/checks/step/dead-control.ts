import type { Sighting } from "../../core/finding.js";
import { bottom, centre, distanceTo } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { ElementRecord, Outcome } from "../../core/outcome.js";
import { fold } from "../../core/text.js";
import { treeOf } from "../../screen/tree.js";
import { isNeededScript } from "../held-back.js";
import { selectorPattern, textPattern } from "../keys.js";
import { type Step, sightingOf, trigger } from "./facts.js";

/** Whatever else takes a press may listen for another reason, such as to close a menu. */
const PROMISES_AN_EFFECT = /^(button|link|tab|menuitem|menuitemcheckbox|checkbox|switch)$/;
/** These rightly do nothing when there is nothing to undo, to fetch or to move to, or do it out of sight. */
const MAY_REST = new RegExp(
  "^(reset|clear|cancel|undo|redo|refresh|reload|copy|today|first|last|prev|previous|(back|go|scroll) to top|top|" +
    "stop|pause|(de|un)select|select all|(collapse|expand) all|decrease|decrement|zoom|sort|" +
    "nullstill|tøm|avbryt|oppdater|kopier|forrige|zurücksetzen|abbrechen|aktualisieren|kopieren|réinitialiser|" +
    "effacer|annuler|actualiser|copier|précédent|restablecer|limpiar|cancelar|actualizar|copiar|anterior)(?![\\p{L}])|" +
    "^(リセット|クリア|コピー|重置|清除|刷新|复制)|^[-−–‹«<←1]$",
  "u",
);
/** On a desktop a search without a match looks like no search at all, and help opens in another app. */
const MAY_REST_ON_DESKTOP = /^(find|search|next|replace|apply|calculate|help)(?![\p{L}])|^=$/u;
const BESIDE = 60;

function pressedNode({ nodes }: Observation, { role, name, box }: ElementRecord): UiNode | undefined {
  const alike = nodes.filter((node) => node.role === role && node.name === name);
  const middle = centre(box);
  // The page may have been scrolled to reach it, which leaves its place across the page as it was.
  const away = (node: UiNode): number => distanceTo(node.box, middle) + 100 * Math.abs(node.box.x - box.x);
  return alike.sort((a, b) => away(a) - away(b))[0];
}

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
  const label = fold(node.name || node.description || "");
  if (before.windowOrigin && (node.role === "link" || MAY_REST_ON_DESKTOP.test(label))) return true;
  return MAY_REST.test(label) || lacksInput(node, before);
}

function isPlainPress({ action, rawPoint }: Outcome): boolean {
  if (action.verb !== "press" || rawPoint) return false;
  return (
    (action.button ?? "left") === "left" && !action.holdMs && !action.modifiers?.length && (action.count ?? 1) === 1
  );
}

export function deadControl(step: Step): Sighting[] {
  const { outcome, before, events, held } = step;
  const element = outcome?.element;
  if (outcome?.verdict !== "no_effect" || !element || !isPlainPress(outcome) || outcome.unsettled) return [];
  // A request or an error shows that it is wired up. If that failed, another check says so.
  const didSomething = events.some((event) => event.type !== "log" && event.type !== "navigation");
  const node = pressedNode(before, element);
  if (didSomething || !node || !PROMISES_AN_EFFECT.test(node.role) || mayDoNothing(node, before)) return [];
  // Its code may be in a script that was held back.
  if (held.some(isNeededScript)) return [];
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
      // Links that were never given an address are one oversight, however many they are.
      key: unwired ? "placeholder link" : `${node.role} ${textPattern(node.name) || selectorPattern(element.selector)}`,
      harm: unwired ? 0.4 : 0.7,
    }),
  ];
}

/** A control that had an effect at another time is not dead: what it does had been done already. */
export function workedElsewhere(outcomes: readonly Outcome[]): (sighting: Sighting) => boolean {
  const nameOf = (element: ElementRecord | undefined): string => `${element?.selector} ${element?.name}`;
  const worked = outcomes.filter(
    ({ verdict, action, diff }) => verdict === "changed" && action.verb === "press" && diff,
  );
  const names = new Set(worked.map(({ element }) => nameOf(element)));
  return ({ kind, elements }) => kind === "dead-control" && names.has(nameOf(elements[0]));
}
