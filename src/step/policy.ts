// The guards that bind every planner. A step that a user wrote does not pass through here.
import type { Action } from "../core/action.js";
import type { Policy } from "../core/driver.js";
import type { Capabilities } from "../core/executor.js";
import type { Observation, UiNode } from "../core/observation.js";
import { isLoopback } from "../core/target.js";
import { quote } from "../core/text.js";
import { irreversibleAddress, irreversibleIn, irreversibleWord } from "../screen/risk.js";
import { treeOf } from "../screen/tree.js";
import { type Ruling, rejected } from "./ruling.js";

/** Save, close, quit, print and delete, on a desktop. */
const FILE_SHORTCUT =
  /^((control|ctrl|meta|cmd|command)\+(shift\+|alt\+)*(s|w|q|p|backspace|delete)|alt\+f4|shift\+delete)$/i;

export const holdsWrites = (policy: Policy | undefined, { url }: Observation): boolean =>
  policy !== undefined && !policy.allowWrites && url !== undefined && /^https?:/.test(url) && !isLoopback(url);

function pressesEnter(action: Action, field: UiNode | undefined): boolean {
  if (action.verb === "key")
    return /(^|\+)(numpad)?(enter|return)$/i.test(action.keys) && (!field?.multiline || action.keys.includes("+"));
  return action.verb === "type" && /[\r\n]/.test(action.text) && !field?.multiline;
}

/** The control that an action sets off: the one pressed, the one with the focus, or the button of its form. */
function setOff(action: Action, node: UiNode | undefined, observation: Observation): UiNode | undefined {
  if (action.verb === "press" || action.verb === "cursorclick") return node;
  // A drag that ends where it began is a press.
  if (action.verb === "drag" || (action.verb === "set" && node?.checked !== undefined)) return node;
  const focused = node ?? treeOf(observation).focused;
  const space =
    action.verb === "key" ? /(^|\+)(space| )$/i.test(action.keys) : action.verb === "type" && action.text.includes(" ");
  const enter = pressesEnter(action, focused);
  if (!focused) return undefined;
  if (enter && focused.form && !["button", "link"].includes(focused.role)) {
    const button = observation.nodes.find((each) => each.submits && each.form === focused.form);
    return button ?? { ...focused, submits: true };
  }
  return (enter || space) && !focused.editable ? focused : undefined;
}

function guardOrigin(address: string | undefined, policy: Policy): Ruling | undefined {
  if (address === undefined || /^javascript:/i.test(address)) return undefined;
  const origin = URL.canParse(address) ? new URL(address).origin : "null";
  if (origin !== "null" && policy.origins.includes(origin)) return undefined;
  const hint = origin === "null" ? undefined : "Add it with --allow-origin.";
  return rejected("origin", `${quote(address)} is outside the app`, hint);
}

function irreversible(
  action: Action,
  control: UiNode | undefined,
  screen: Observation,
  userFiles: boolean,
): string | undefined {
  if (action.verb === "open") return irreversibleAddress(action.url);
  if (action.verb === "menu") return irreversibleIn(action.path.at(-1) ?? "", { userFiles });
  if (action.verb === "window") return userFiles && action.op === "close" ? "close" : undefined;
  if (action.verb === "dialog") {
    if (action.answer === "dismiss" || screen.dialog?.type === "alert") return undefined;
    const tree = treeOf(screen);
    const modal = screen.nodes.findLast((node) => node.modal || /^(alert)?dialog$/.test(node.role));
    return irreversibleIn(screen.dialog?.message ?? (modal ? tree.textInside(modal, 30) : ""), { userFiles });
  }
  if (action.verb === "key" && userFiles) {
    const deletes = /^delete$/i.test(action.keys) && !treeOf(screen).focused?.editable;
    if (deletes || FILE_SHORTCUT.test(action.keys)) return action.keys;
  }
  return control && irreversibleWord(control, screen, { userFiles });
}

/** `node` is the element that the action is aimed at, if any. */
export function guardPolicy(
  action: Action,
  node: UiNode | undefined,
  observation: Observation,
  { userFiles, surface }: Capabilities,
  policy: Policy,
): Ruling | undefined {
  if (action.verb === "cursorclick" && !policy.allowCursor) {
    return rejected("cursor", "it would move the real pointer", "Use press, or allow it with --allow-cursor.");
  }
  if (action.verb === "open" && /^\s*javascript:/i.test(action.url))
    return rejected("origin", "a script is no address");
  const touched = setOff(action, node, observation);
  const control = touched && (treeOf(observation).controlOf(touched) ?? touched);
  // A download that the page made itself, or a link inside a native app, leads to no other origin.
  const href = surface === "browser" && !/^(blob|data):/.test(control?.href ?? "") ? control?.href : undefined;
  const away = guardOrigin(action.verb === "open" ? action.url : href, policy);
  if (away) return away;
  if (control?.submits && holdsWrites(policy, observation)) {
    return rejected("writes", "it would submit a form outside loopback", "Allow that with --allow-writes.");
  }
  const word = policy.allowDestructive ? undefined : irreversible(action, touched, observation, userFiles);
  if (!word) return undefined;
  return rejected("irreversible", `it looks irreversible (${quote(word, 40)})`, "Allow it with --allow-destructive.");
}
