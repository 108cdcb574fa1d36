// What a step sets out to do, as far as the screen shows. Its requests are judged against this.
import type { Action } from "../../core/action.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { leaves } from "../../heuristics/label-words.js";
import * as words from "../../heuristics/write-words.js";
import { addressRisk, controlRisk, type Risk, riskIn } from "../../snapshot/risk.js";
import { treeOf } from "../../snapshot/tree.js";
import { isPrefilled, sendingIntent, showsOwnRecord } from "./form-intent.js";
import type { Intent, IntentContext } from "./intent-types.js";
import * as around from "./surroundings.js";

/** Save, close, quit, print and delete, on a desktop. */
const FILE_SHORTCUT =
  /^((control|ctrl|meta|cmd|command)\+(shift\+|alt\+)*(s|w|q|p|backspace|delete)|alt\+f4|shift\+delete)$/i;
const MOVING_KEY = /^(shift\+)?(escape|tab|arrow\w+|page(up|down)|home|end)$/i;
const MOVING_VERB =
  /^(open|back|forward|reload|restart|scroll|swipe|reveal|hover|window|viewport|appearance|orientation|textsize|translate)$/;
const CONFIRMATION: Risk = { word: "a confirmation", sort: "confirmation" };

function pressesEnter(action: Action, field: UiNode | undefined): boolean {
  if (action.verb === "key")
    return /(^|\+)(numpad)?(enter|return)$/i.test(action.keys) && (!field?.multiline || action.keys.includes("+"));
  return action.verb === "type" && /[\r\n]/.test(action.text) && !field?.multiline;
}

/** The control that an action sets off: the one pressed, the one with the focus, or the button of its form. */
export function controlSetOff(action: Action, node: UiNode | undefined, screen: Observation): UiNode | undefined {
  if (action.verb === "press" || action.verb === "cursorclick") return node;
  // A drag that ends where it began is a press.
  if (action.verb === "drag" || (action.verb === "set" && node?.checked !== undefined)) return node;
  const focused = node ?? treeOf(screen).focused;
  const space =
    action.verb === "key" ? /(^|\+)(space| )$/i.test(action.keys) : action.verb === "type" && action.text.includes(" ");
  const enter = pressesEnter(action, focused);
  if (!focused) return undefined;
  if (enter && !["button", "link"].includes(focused.role)) {
    const button = screen.nodes.find((each) => each.submits && each.form === focused.form);
    return button ?? { ...focused, submits: true };
  }
  return (enter || space) && !focused.editable ? focused : undefined;
}

function leadsAway({ href }: UiNode, { url }: Observation): boolean {
  return href !== undefined && /^https?:/.test(href) && !/#!?$/.test(href) && (href !== url || !href.includes("#"));
}

function movesAbout(control: UiNode, label: string, screen: Observation): boolean {
  const turnsPage = (text: string): boolean => words.reloads(text) || words.showsMore(text);
  const steers = [control, ...treeOf(screen).ancestors(control)].some(({ role }) =>
    /^(columnheader|navigation)$/.test(role),
  );
  if (leadsAway(control, screen) || control.role === "tab") return true;
  if (steers && control.checked === undefined && !words.alters(label)) return true;
  if (control.expanded !== undefined || control.hasPopup || (control.editable && !control.submits)) return true;
  return /^\d+$/.test(label) ? around.isInPager(control, screen, turnsPage) : turnsPage(label) && !words.alters(label);
}

/** The risk of agreeing to a dialog that only asks a question. */
function confirmationRisk(control: UiNode, label: string, { screen, userFiles }: IntentContext): Risk | undefined {
  const dialog = around.dialogAround(control, screen);
  if (!dialog || control.role !== "button" || leaves(label) || /^(no|keep|stay)\b/i.test(label)) return undefined;
  const tree = treeOf(screen);
  const inside = tree.descendants(dialog, 60);
  const question = [dialog, ...inside.filter((node) => !tree.controlOf(node))].map(({ name }) => name).join(" ");
  const onlyAsks = !inside.some((node) => node.editable) && inside.filter((node) => node.actionable).length <= 4;
  if (!(dialog.role === "alertdialog" || words.asksFirst(question) || (onlyAsks && /[?？]/.test(question))))
    return undefined;
  return riskIn(question, { userFiles }) ?? CONFIRMATION;
}

function pressIntent(touched: UiNode, context: IntentContext): Intent {
  const { screen, entered, previous } = context;
  const control = treeOf(screen).controlOf(touched) ?? touched;
  const label = control.editable ? "" : control.name || control.description || "";
  const confirms = confirmationRisk(control, label, context);
  const sending = leadsAway(control, screen) || confirms ? undefined : sendingIntent(control, label, context);
  const risk = gravest(controlRisk(touched, screen, context), confirms, sending?.risk);
  // A dialog or a menu acts on the record whose control opened it.
  const opened = around.dialogAround(control, screen) !== undefined || control.role === "menuitem";
  const marked = opened ? previous?.own : entered.isMarked(around.recordTitleOf(control, screen));
  const own = (sending?.edits ? sending.own : marked) && !/\b(all|every\w*|selected)\b/i.test(label);
  const known = { control, risk, own };
  if (risk) return { ...sending, ...known, kind: "change" };
  if (sending) return { ...sending, ...known };
  if (words.addsToCart(label)) return { ...known, kind: "create" };
  if (movesAbout(control, label, screen)) return { ...known, kind: "navigate" };
  return words.creates(label) ? { ...known, kind: "create", needs: "no id" } : { ...known, kind: "change" };
}

const gravest = (...risks: (Risk | undefined)[]): Risk | undefined =>
  risks.find((risk) => risk && risk.sort !== "delete" && risk.sort !== "confirmation") ?? risks.find(Boolean);

function dialogIntent(accepts: boolean, { screen, userFiles, previous }: IntentContext): Intent {
  const type = screen.dialog?.type;
  if (type === "beforeunload") return { kind: "navigate" };
  // The work that the dialog held up goes on.
  if (type === "alert" || !accepts) return previous ?? { kind: "change" };
  const modal = screen.nodes.findLast((node) => node.modal || /^(alert)?dialog$/.test(node.role));
  const question = screen.dialog?.message ?? (modal ? treeOf(screen).textInside(modal, 30) : "");
  const asked = type === "confirm" || words.asksFirst(question) ? CONFIRMATION : undefined;
  const risk = gravest(riskIn(question, { userFiles }), previous?.risk, asked);
  return risk ? { ...previous, kind: "change", risk } : (previous ?? { kind: "change" });
}

function valueIntent(field: UiNode, { screen, entered }: IntentContext): Intent {
  if (around.isSearchField(field) || (field.options && words.showsMore(field.name))) return { kind: "navigate" };
  const fields = around.fieldsOf(field, screen);
  const edits = isPrefilled(fields, entered);
  const empty = field.editable && entered.storedValue(field) === "";
  return { kind: empty && !edits ? "fill" : "change", edits, own: edits && showsOwnRecord(fields, entered) };
}

/** `node` is the element that the action is aimed at, if any. */
export function intentOf(action: Action, node: UiNode | undefined, context: IntentContext): Intent {
  const { screen, userFiles } = context;
  const risky = (risk: Risk | undefined): Intent => ({ kind: "change", risk });
  const fileRisk = (word: string): Intent => risky({ word, sort: "files" });
  const focused = treeOf(screen).focused;
  if (action.verb === "open" && addressRisk(action.url)) return risky(addressRisk(action.url));
  if (action.verb === "menu") return risky(riskIn(action.path.at(-1) ?? "", { userFiles }));
  if (action.verb === "window" && userFiles && action.op === "close") return fileRisk("close");
  if (action.verb === "dialog") return dialogIntent(action.answer === "accept", context);
  if (action.verb === "key" && userFiles) {
    if (FILE_SHORTCUT.test(action.keys) || (/^delete$/i.test(action.keys) && !focused?.editable))
      return fileRisk(action.keys);
  }
  const control = controlSetOff(action, node, screen);
  if (control) return pressIntent(control, context);
  if (MOVING_VERB.test(action.verb) || (action.verb === "key" && MOVING_KEY.test(action.keys)))
    return { kind: "navigate" };
  const field = node ?? focused;
  return field && /^(set|type|upload)$/.test(action.verb) ? valueIntent(field, context) : { kind: "change" };
}
