// Which controls each screen offers. A step needs only the earlier ones that brought its control up.
import { usableOn } from "../../checks/scenario/model/texts.js";
import type { Action, ElementDescription } from "../../core/action.js";
import { readScreen } from "../../journal/stored-screen.js";
import type { ScreenGraph } from "./graph.js";
import { actionsOf, type Transition } from "./transitions.js";

const keyOf = ({ role, name, description }: ElementDescription): string => `${role} ${name || description || ""}`;

/** Reads the screens that the graph has not read yet. One that cannot be read stays unknown. */
export async function readControls(graph: ScreenGraph, folder: string): Promise<void> {
  const { controls } = graph;
  for (const id of graph.visited()) {
    const stored = controls.has(id) ? undefined : await readScreen(folder, id).catch(() => undefined);
    const usable = stored && usableOn(stored.observation);
    if (usable) controls.set(id, new Set(usable.filter(({ role }) => role !== "text").map(keyOf)));
  }
}

/** Undefined for a step that names no control, and for a screen that is not known. */
export function offers({ controls }: ScreenGraph, screen: string | undefined, action?: Action): boolean | undefined {
  const target = action && "target" in action ? action.target : undefined;
  const isControl = typeof target === "object" && "role" in target && target.role !== "text";
  return isControl ? controls.get(screen ?? "")?.has(keyOf(target)) : undefined;
}

/** The last transition, after the first that brought up its control, and so on back to the start. */
export function chainOfControls(graph: ScreenGraph, start: string | undefined, all: readonly Transition[]) {
  const screens = [start, ...all.map(({ to }) => to?.screen)];
  const firstWith = (action?: Action): number => screens.findIndex((screen) => offers(graph, screen, action));
  const chain: Transition[] = [];
  for (let at = all.length - 1, whole = all[at]; whole; whole = all[at]) {
    const actions = actionsOf([whole]);
    const [ofField, ofLast] = [firstWith(actions[0]), firstWith(actions.at(-1))];
    // A tab, or a control that was there before the fields, needs nothing that was entered in them.
    const isApart = whole.steps.at(-1)?.outcome.element?.role === "tab" || (ofLast >= 0 && ofLast < ofField);
    const head = isApart ? { ...whole, steps: whole.steps.slice(-1) } : whole;
    chain.unshift(head);
    const [action] = actionsOf([head]);
    const first = firstWith(action);
    if (action?.verb === "open") break;
    at = first < 0 || first > at ? at - 1 : first - 1;
  }
  return chain;
}
