// Reads dialogs off screens, and finds the steps that opened them.
import type { Action } from "../../core/action.js";
import { contains, type Point } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { leaves, startingWith } from "../../heuristics/label-words.js";
import { labelOf } from "../../snapshot/page/view.js";
import { treeOf } from "../../snapshot/tree.js";
import type { WalkedGraph } from "./scenario.js";

/** Of the words that leave something, those that never mean a step back, or emptying a form. */
const dismisses = startingWith(`
  close, cancel, dismiss, not now, no thanks, got it, lukk, avbryt, annul, stäng, sulje, peruuta, schließen, abbrechen
  sluiten, fermer, cerrar, fechar, chiudi, zamknij, anuluj, закрыть, отмена, 关闭, 取消, 閉じる, キャンセル, 닫기, 취소`);

export const dialogOn = ({ nodes }: Observation): UiNode | undefined =>
  nodes.findLast(({ role, visibility }) => /^(alert)?dialog$/.test(role) && visibility === "visible");

export const dialogName = (dialog: UiNode, screen: Observation): string =>
  dialog.name || treeOf(screen).textInside(dialog, 1);

export const nodesIn = (dialog: UiNode, screen: Observation): UiNode[] => treeOf(screen).descendants(dialog, 2000);

export const isUsable = ({ actionable, disabled, visibility }: UiNode): boolean =>
  Boolean(actionable) && !disabled && visibility === "visible";

export const closesDialog = (node: UiNode): boolean =>
  Boolean(node.actionable) && leaves(labelOf(node)) && (dismisses(labelOf(node)) || /^[×✕✖x]$/i.test(labelOf(node)));

/** No control outside the dialog can be used. */
export function blocksPage(dialog: UiNode, screen: Observation): boolean {
  const own = new Set([dialog, ...nodesIn(dialog, screen), ...treeOf(screen).ancestors(dialog)]);
  return !screen.nodes.some((node) => isUsable(node) && !own.has(node) && !contains(node.box, cornerOf(screen)));
}

/** A point that is on the backdrop of most dialogs. */
export const cornerOf = ({ viewport }: Observation): Point => ({ x: 3, y: viewport.height - 3 });

/** A step that can be made again and again: a press that sent no write and loaded no page. */
const onlyOpens = ({ action, events }: Outcome): boolean =>
  action.verb === "press" &&
  !events.some((event) => event.type === "held" || (event.type === "request" && event.method !== "GET"));

const hasMenu = ({ nodes }: Observation): boolean =>
  nodes.some(({ role, visibility }) => role === "menu" && visibility === "visible");

/** Each dialog of the walk, with the presses that open it from a screen on which no dialog or menu is open. */
export function dialogOpenings({
  screens,
  transitions,
}: WalkedGraph): { name: string; screen: string; open: Action[] }[] {
  const presses = transitions.flatMap(({ from, to, steps: [press, ...more] }) => {
    const [before, after] = [screens.get(from), screens.get(to)];
    return before && after && press && more.length === 0 && onlyOpens(press) && !dialogOn(before)
      ? { from, to, before, after, press }
      : [];
  });
  return presses.flatMap(({ from, before, after, press }) => {
    const dialog = dialogOn(after);
    if (!dialog || !blocksPage(dialog, after)) return [];
    const menu = hasMenu(before) ? presses.find((other) => other.to === from && !hasMenu(other.before)) : undefined;
    const open = [...(menu ? [menu.press.replay] : []), press.replay];
    return { name: dialogName(dialog, after), screen: menu?.from ?? from, open };
  });
}
