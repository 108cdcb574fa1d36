// What stops any step, whoever asked for it. The guards that bind only planners are in policy.ts.
import type { Action, Verb } from "../core/action.js";
import type { Capabilities } from "../core/executor.js";
import { centre, contains } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { oneLine, quote } from "../core/text.js";
import { takesValue } from "../snapshot/label.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import { type ActionResult, type Located, rejected } from "./action-result.js";

const verbs = (list: string): ReadonlySet<Verb> => new Set(list.split(" ") as Verb[]);

/** These can bring a dead or frozen app back. */
const REVIVING = verbs("restart app open reload");
/** These go to the system, not to whatever is in front. */
const ASIDE = verbs("restart app open button dialog permission location appearance textsize push window");
/** These make sense on a disabled control. */
const PASSIVE = verbs("hover scroll swipe reveal");

const INSTEAD: Partial<Record<Verb, string>> = {
  hover: "Try a long press.",
  cursorclick: "Use press.",
  menu: "Press the menu, then its item.",
  back: "Press the app's own back or close control.",
  swipe: "Use scroll or drag.",
  viewport: "Use orientation, or another device.",
  orientation: "Use viewport.",
  upload: "Drive the app's own file picker with press and type.",
};

/** The verdict for an app that has died. */
export function crashResult({ presence, presenceDetail }: Observation): ActionResult | undefined {
  if (presence !== "crashed" && presence !== "exited") return undefined;
  const summary = `the app has ${presence}${presenceDetail ? `: ${oneLine(presenceDetail, 800)}` : ""}`;
  return { verdict: presence, summary, hint: "See logs, then use restart." };
}

/** Whether the app can take this verb at all now. */
export function guardApp(
  { verb }: Action,
  observation: Observation,
  capabilities: Capabilities,
): ActionResult | undefined {
  const offered: readonly Verb[] = capabilities.verbs;
  if (!offered.includes(verb === "reveal" ? "scroll" : verb)) {
    const hint = INSTEAD[verb] ?? `It offers ${offered.join(", ")}.`;
    return rejected("unsupported", `this target does not support ${verb}`, hint);
  }
  const { presence, presenceDetail, dialog, nodes } = observation;
  if (presence === "background" && !ASIDE.has(verb)) {
    const front = presenceDetail ? `: ${oneLine(presenceDetail)}` : "";
    return rejected(
      "foreground",
      `the app is not in front, so nothing was sent${front}`,
      "Bring it back with app launch.",
    );
  }
  if (presence === "frozen" && !REVIVING.has(verb)) {
    return {
      verdict: "not_delivered",
      summary: "the app is frozen, so nothing was sent",
      hint: "Wait, or use restart.",
    };
  }
  if (!REVIVING.has(verb) && crashResult(observation)) return crashResult(observation);
  if (verb !== "dialog" || dialog) return undefined;
  const modal = nodes.some((node) => node.modal || node.role === "alertdialog");
  if (modal && capabilities.surface !== "browser") return undefined;
  if (capabilities.surface === "desktop" && nodes[0]?.role === "dialog") return undefined;
  const hint = modal ? "What is open is a part of the page: press one of its buttons." : undefined;
  return { verdict: "not_found", summary: "no native dialog is open", hint };
}

/** A native dialog takes all input, but for a press on a button of its own that the tree lists. */
export function guardDialog({ verb }: Action, observation: Observation, located?: Located): ActionResult | undefined {
  const { dialog } = observation;
  if (!dialog || (ASIDE.has(verb) && (verb !== "open" || dialog.type === "system"))) return undefined;
  const node = located?.node;
  const own = node?.visibility === "visible" && dialog.type === "system" && dialog.buttons?.includes(node.name);
  if (own) return undefined;
  const summary = `a ${dialog.type} dialog is in the way: ${quote(dialog.message, 200)}`;
  return { verdict: "intercepted", summary, hint: "Answer it with dialog:accept or dialog:dismiss." };
}

function inTheWay(node: UiNode, { verb }: Action, screen: Observation, { surface }: Capabilities): string | undefined {
  const tree = treeOf(screen);
  if (node.visibility === "blocked" && !(surface === "browser" && verb === "press")) {
    const modal = screen.nodes.findLast((each) => each.modal && each.visibility !== "blocked");
    if (!modal) return "it is out of use behind something else";
    return `it is behind ${modal.name ? nodeLabel(modal) : `a ${nodeLabel(modal)} saying ${quote(tree.textInside(modal, 8), 80)}`}`;
  }
  // A browser scrolls an element clear, and then tells what still covers it.
  if (surface === "browser" || PASSIVE.has(verb) || (node.focused && verb !== "press")) return undefined;
  const isKey = [node, ...tree.ancestors(node)].some((each) => /key(board)?$/i.test(`${each.role} ${each.tag ?? ""}`));
  if (screen.keyboard && !isKey && node.visibility !== "offscreen" && contains(screen.keyboard, centre(node.box))) {
    return "the keyboard covers it";
  }
  if (node.visibility !== "covered") return undefined;
  const cover = tree.get(node.coveredBy);
  return `${cover ? nodeLabel(cover) : "something else"} covers it`;
}

/** Whether this element can take the action. */
export function guardElement(
  action: Action,
  node: UiNode,
  observation: Observation,
  capabilities: Capabilities,
): ActionResult | undefined {
  const obstacle = inTheWay(node, action, observation, capabilities);
  if (obstacle) {
    return {
      verdict: "intercepted",
      summary: `${obstacle}, so nothing was sent`,
      hint: "Close or dismiss that first.",
    };
  }
  if (PASSIVE.has(action.verb)) return undefined;
  const control = treeOf(observation).controlOf(node) ?? node;
  if (node.disabled || control.disabled) {
    const hint = "Something else has to happen first, such as filling in a required field.";
    return rejected("disabled", `${nodeLabel(control)} is disabled`, hint);
  }
  if (action.verb !== "set" && action.verb !== "type") return undefined;
  if (node.readonly) {
    return rejected("read-only", `${nodeLabel(node)} is read-only`, "If it opens a picker, press it and choose there.");
  }
  // A selector can find an element of which the tree knows too little, so the executor decides for that.
  if (action.verb === "type" || takesValue(node) || !treeOf(observation).get(node.handle)) return undefined;
  const hint = "Name a field. For a hand-made list or slider, press it, then press the choice or use key:ArrowRight*N.";
  return rejected("unsupported", `${nodeLabel(node)} takes no value`, hint);
}
