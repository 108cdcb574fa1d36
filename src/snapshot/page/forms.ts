import type { Action } from "../../core/action.js";
import { centre, contains, distanceTo } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { UiNode } from "../../core/observation.js";
import { sampleFor } from "../../core/sample-files.js";
import { asksToChoose, consents, finishes, leaves, searches, submits } from "../../heuristics/label-words.js";
import { riskIn } from "../risk.js";
import { labelOf, type PageView, signatureOf } from "./view.js";

/** A long form gets its required fields filled, and others up to this many in all. */
const FIELDS_FILLED = 14;
/** Where no markup says so, a button this near to the last field belongs to it. */
const NEAR = 320;
const NODES_TO_SUBMIT = 150;

export interface PageForm {
  fields: UiNode[];
  /** Without one, Enter sends the form. */
  submit?: UiNode;
}

export const takesText = (node: UiNode): boolean =>
  Boolean(node.editable || node.role === "spinbutton") && !node.options;

const takesFile = ({ inputType, rules }: UiNode): boolean =>
  inputType === "file" && sampleFor(rules?.accept) !== undefined;

/** It takes text only to narrow down its options. */
export const isSearchableSelect = ({ editable, role, expanded }: UiNode): boolean =>
  Boolean(editable) && role === "combobox" && expanded !== undefined;

function isField(node: UiNode): boolean {
  if (node.disabled || node.readonly) return false;
  return (
    takesText(node) ||
    takesFile(node) ||
    Boolean(node.options) ||
    (node.checked !== undefined && /^(checkbox|radio)$/.test(node.role))
  );
}

const isButton = (node: UiNode): boolean => node.role === "button" && !leaves(labelOf(node));

/** Fields that no form element holds: each run of them, with the button that follows. */
function looseForms(view: PageView): PageForm[] {
  const forms: PageForm[] = [];
  let open: PageForm | undefined;
  for (const node of view.nodes) {
    const last = open?.fields.at(-1);
    const near = last && view.scopeOf(last) === view.scopeOf(node) && distanceTo(last.box, centre(node.box)) < NEAR;
    if (node.form !== undefined) continue;
    if (isField(node) && (takesText(node) || (near && (node.options || node.required || consents(node.name))))) {
      if (!open || !near || isSearch(open)) forms.push({ fields: [] });
      open = forms.at(-1);
      open?.fields.push(node);
    } else if (open && last && isButton(node) && !contains(last.box, centre(node.box))) {
      if ((open.submit && open.submit !== node) || addsLine(node, view)) continue;
      const says =
        finishes(labelOf(node)) || (submits(labelOf(node)) && !sendingAfter(node, view)) || riskIn(labelOf(node));
      // Among the fields may stand a calendar or a row of choices, whose buttons do not send them.
      const later = says || onOneLine(last, node) ? undefined : sendingAfter(node, view);
      const fits = says || open.fields.length > 1 || onOneLine(last, node);
      if (near && (later || fits)) open.submit ??= later ?? node;
      if (!near || says || (fits && !later)) open = undefined;
    }
  }
  // A native screen has its Save or Next in the bar above the fields, or at the very bottom.
  const [only] = forms;
  if (only && forms.length === 1 && !view.address && !isSearch(only)) {
    only.submit ??= view.nodes.find((node) => node.role === "button" && submits(labelOf(node)));
  }
  return groupBy(forms, ({ fields: [first] }) => (first ? view.scopeOf(first) : "")).flatMap((runs) =>
    joined(runs, view),
  );
}

/**
 * A long form falls into several runs of fields, and the last button of its dialog or page sends them all. A run with
 * a button of its own, such as one that adds a line, stays a form beside it.
 */
function joined(runs: PageForm[], view: PageView): PageForm[] {
  const [first, ...rest] = runs.filter((run) => !isSearch(run));
  const [head, tail] = [first?.fields[0], runs.at(-1)?.fields.at(-1)];
  if (!first || !head || !tail || first.submit || !view.address) return runs;
  if (!view.hasModal && !first.fields.some(({ name, required }) => required || name.includes("*"))) return runs;
  const submit = view.nodes
    .slice(view.nodes.indexOf(tail))
    .findLast((node) => sendsLoose(node) && view.scopeOf(node) === view.scopeOf(head));
  if (!submit) return runs;
  const hasOwn = (run: PageForm) => run.submit !== undefined && run.submit !== submit;
  // A long text above such a line is not a part of it.
  const given = (run: PageForm) =>
    hasOwn(run) ? run.fields.slice(0, -1).filter(({ multiline }, at) => multiline && at === 0) : run.fields;
  const fields = [first, ...rest].flatMap(given);
  const lines = rest.filter(hasOwn).map((run) => ({ ...run, fields: run.fields.filter((it) => !fields.includes(it)) }));
  return [...runs.filter(isSearch), { fields, submit }, ...lines];
}

const sendsLoose = (node: UiNode): boolean => isButton(node) && node.form === undefined && finishes(labelOf(node));

/** "Add option" stands beside the caption of its section, in a form that another button sends. */
function addsLine(node: UiNode, view: PageView): boolean {
  const at = view.nodes.indexOf(node);
  const [caption, next] = [view.nodes[at - 1], view.nodes[at + 1]];
  const isCaption = caption && /^(text|heading)$/.test(caption.role) && /^\p{L}+( \p{L}+)?\W*$/u.test(caption.name);
  return Boolean(
    isCaption && /^\W*add\b/i.test(node.name) && onOneLine(caption, node) && next && sendingAfter(next, view),
  );
}

/** The next button of the same page or dialog that says it sends something. */
function sendingAfter(node: UiNode, view: PageView): UiNode | undefined {
  const at = view.nodes.indexOf(node);
  const next = view.nodes.slice(at, at + NODES_TO_SUBMIT).find((one) => isButton(one) && finishes(labelOf(one)));
  return next && next.form === undefined && view.scopeOf(next) === view.scopeOf(node) ? next : undefined;
}

const onOneLine = (a: UiNode, b: UiNode): boolean => Math.abs(centre(a.box).y - centre(b.box).y) < a.box.height / 2;

export function formsOn(view: PageView): PageForm[] {
  const marked = view.nodes.filter((node) => node.form !== undefined);
  const forms = groupBy(marked, (node) => node.form ?? "").map((nodes) => {
    const buttons = nodes.filter((node) => node.submits);
    const submit =
      buttons.find((node) => !leaves(labelOf(node))) ??
      nodes.findLast((node) => isButton(node) && finishes(labelOf(node))) ??
      nodes.findLast(isButton);
    return { fields: nodes.filter(isField), submit };
  });
  return [...forms.filter((form) => form.fields.length > 0), ...looseForms(view)];
}

export function isSearch({ fields }: PageForm): boolean {
  const [field, ...others] = fields.filter(takesText);
  if (!field || others.length > 0) return false;
  return field.role === "searchbox" || field.rules?.fieldName === "q" || searches(`${field.name} ${field.placeholder}`);
}

export const formSignature = ({ fields, submit }: PageForm): string =>
  [fields[0], submit].map((node) => node && signatureOf(node)).join(", ");

/** The same form on a later screen, if it is still there. */
export function sameFormOn(view: PageView, form: PageForm): PageForm | undefined {
  const signature = formSignature(form);
  return formsOn(view).find((other) => formSignature(other) === signature);
}

/** The options that a select could be changed to. */
export const choicesOf = ({ options = [], value }: UiNode): string[] =>
  options.filter(
    (option, at) => option.trim() && option !== value && !(at === 0 && asksToChoose(option)) && !riskIn(option),
  );

function wantsValue(field: UiNode, { fields }: PageForm): boolean {
  // Many apps send a file as soon as it is chosen. That request is held, which would cost the rest of the form.
  if (takesFile(field))
    return !field.value && Boolean(field.required || field.name.includes("*") || !fields.some(takesText));
  if (isSearchableSelect(field)) return false;
  if (field.options) return (!field.value || asksToChoose(field.value)) && choicesOf(field).length > 0;
  if (field.role === "checkbox")
    return !field.checked && Boolean(field.required || field.invalid || consents(field.name));
  // Some device tools report an empty field's placeholder as its text.
  if (field.editable && !field.inputType && field.value && field.value === field.placeholder) return true;
  if (field.role !== "radio") return !field.value || Boolean(field.invalid) || field.role === "spinbutton";
  const group = fields.filter(({ role, rules }) => role === "radio" && rules?.fieldName === field.rules?.fieldName);
  return group[0] === field && !group.some((radio) => radio.checked);
}

export function fieldsToFill(form: PageForm): UiNode[] {
  const wanting = form.fields.filter((field) => wantsValue(field, form));
  const needed = (field: UiNode) => field.required || field.invalid || field.role === "checkbox";
  const room = FIELDS_FILLED - (form.fields.length - wanting.length) - wanting.filter(needed).length;
  const optional = wanting.filter((field) => !needed(field)).slice(0, Math.max(room, wanting.some(needed) ? 0 : 3));
  return wanting.filter((field) => needed(field) || optional.includes(field));
}

/** Whether a form that was sent has dropped what was entered in it. Its defaults may have come back. */
export function isEmptied(sent: PageForm, now: PageForm, mark: string): boolean {
  const [before, after] = [sent.fields.filter(takesText), now.fields.filter(takesText)];
  const wasCleared = after.some(({ value, secure }, at) => !secure && !value && before[at]?.value);
  return wasCleared && !after.some(({ value }) => value?.includes(mark));
}

/** The action that sends a form as it stands, if there is one. */
export function sending({ fields, submit }: PageForm): Action | undefined {
  if (submit) return submit.disabled ? undefined : { verb: "press", target: { handle: submit.handle } };
  const line = fields.findLast((field) => takesText(field) && !field.multiline);
  return line && { verb: "key", keys: "Enter", target: { handle: line.handle } };
}
