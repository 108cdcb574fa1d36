// The forms of a screen as a person reads them: each field with the words that label it.
import { bottom } from "../../../core/geometry.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { squash } from "../../../core/text.js";
import { asksToChoose, leaves, submits } from "../../../heuristics/label-words.js";
import { deletes, FIELD_WORDS, goesOn, picksDate, savesChanges } from "../../../heuristics/scenario-words.js";
import { wording } from "../../../snapshot/identity.js";
import { isSearch, type PageForm, formsOn as plainFormsOn } from "../../../snapshot/page/forms.js";
import { labelOf, PageView } from "../../../snapshot/page/view.js";
import { treeOf } from "../../../snapshot/tree.js";
import { headingOn, isRowField, perScreen, textOf } from "./texts.js";

/** A caption stands at most so far above its field. */
const CAPTION_GAP = 28;
/** It is short, and is not the initials on an avatar. */
const CAPTION = /^(?!\p{Lu}{1,2}$).{1,49}$/su;
/** Where no markup bounds a form, a picker this far before its first field in reading order is a part of it. */
const LEADING_NODES = 5;

const isBelowOrBeside = (picker: UiNode, first: UiNode): boolean => picker.box.y > first.box.y - 6 * CAPTION_GAP;

export interface Field {
  node: UiNode;
  /** Its label without the asterisk. */
  label: string;
  /** Finds it again in its form. */
  key: string;
  /** Its label has an asterisk. */
  starred: boolean;
  /** `menu` and `calendar` are buttons that open a list of options and a month of days. */
  takes: "text" | "value" | "option" | "tick" | "menu" | "calendar";
}

export interface Form {
  /** The same for this form on any screen. */
  key: string;
  /** What a summary calls it: the words on its button, or else its first label. */
  name: string;
  heading: string;
  fields: Field[];
  /** Without one, Enter sends the form. */
  submit?: UiNode;
}

export function captionOf(screen: Observation, node: UiNode): string {
  const isOwn = node.role !== "button" && node.name !== node.placeholder && node.name !== node.value;
  if (node.name && isOwn) return node.name;
  const before = screen.nodes[treeOf(screen).position(node) - 1];
  const isCaption =
    before?.role === "text" && CAPTION.test(before.name) && Math.abs(node.box.y - bottom(before.box)) < CAPTION_GAP;
  return isCaption ? before.name : labelOf(node);
}

function takes(node: UiNode): Field["takes"] {
  if (node.options) return "option";
  if (node.checked !== undefined) return "tick";
  if (!node.editable && node.role !== "spinbutton") return node.role === "combobox" ? "menu" : "calendar";
  const isText = !/^(spinbutton|combobox)$/.test(node.role) && /^(text|email|tel|url)$/.test(node.inputType ?? "text");
  return isText && !node.secure ? "text" : "value";
}

function isPicker(screen: Observation, node: UiNode): boolean {
  if (node.disabled) return false;
  if (node.role !== "button") return node.role === "combobox" && !node.editable && !node.options;
  return picksDate(textOf(node)) || (Boolean(node.hasPopup) && FIELD_WORDS.date(captionOf(screen, node)));
}

/** Where no markup names the button, the first after the fields may only pick a colour, or move a row. */
function submitOf(view: PageView, { fields, submit }: PageForm, first: UiNode | undefined): UiNode | undefined {
  const own = submit && !leaves(labelOf(submit)) ? submit : undefined;
  if (!first || first.form !== undefined || !view.address) return own;
  const buttons = view.nodes.filter((node) => node.role === "button" && node.form === undefined);
  // A page of settings has one Save below all of its sections.
  const saves = buttons.filter(({ name }) => savesChanges(name));
  if (first.value && saves.length === 1) return saves[0];
  const sends = (node: UiNode) => buttons.includes(node) && submits(node.name) && !/^go to\b/i.test(node.name);
  if (own && sends(own)) return own;
  const later = view.nodes.slice(view.nodes.indexOf(fields.at(-1) ?? first) + 1);
  const end = later.findIndex(({ editable, role }) => editable || role === "heading");
  const worded = later.find((node, at) => sends(node) && (end < 0 || at < end || view.hasModal || goesOn(node.name)));
  const inBar = fields.some(({ multiline }) => multiline)
    ? buttons.findLast(({ name }) => /^(publish|save|post)$/i.test(name))
    : undefined;
  const label = own ? own.name || labelOf(own) : "";
  return worded ?? inBar ?? (/\p{L}/u.test(label) && !deletes(label) ? own : undefined);
}

/** The long text of a post may stand far from its title, with no markup that joins them. */
function withEditors(forms: PageForm[]): PageForm[] {
  const loose = forms.filter((form) => form.fields[0]?.form === undefined && !isSearch(form));
  const [head, body, ...more] = loose;
  if (!head || !body || more.length > 0 || body.fields.length > 1 || !body.fields[0]?.multiline) return forms;
  if (head.submit && body.submit && submits(labelOf(body.submit))) return forms;
  return [
    ...forms.filter((form) => !loose.includes(form)),
    { fields: [...head.fields, ...body.fields], submit: body.submit },
  ];
}

/** The forms that take something in. A search is none of them. */
export const formsOn = perScreen((screen): Form[] => {
  const view = new PageView(screen);
  const at = (node?: UiNode) => (node ? view.tree.position(node) : -1);
  return withEditors(plainFormsOn(view)).flatMap((form) => {
    const [first] = form.fields;
    if (!first || isSearch(form)) return [];
    const belongs = (node: UiNode) =>
      first.form === undefined
        ? at(node) > at(first) - LEADING_NODES &&
          at(node) < at(form.submit ?? form.fields.at(-1)) &&
          isBelowOrBeside(node, first)
        : node.form === first.form;
    const isOwn = (node: UiNode) => form.fields.includes(node) && !isRowField(screen, node);
    const nodes = view.nodes.filter((node) => isOwn(node) || (belongs(node) && isPicker(screen, node)));
    const seen: string[] = [];
    const fields = nodes.map((node) => {
      const caption = captionOf(screen, node);
      const label = squash(caption.replace(/[*:]/g, ""));
      const key = `${wording(label)} ${seen.filter((earlier) => earlier === wording(label)).length}`;
      seen.push(wording(label));
      return { node, label, key, starred: caption.includes("*"), takes: takes(node) };
    });
    const submit = submitOf(view, form, nodes[0]);
    const written = fields.filter((field) => field.takes === "text" || field.takes === "value");
    if (!written[0]) return [];
    const name = submit?.name || written[0].label;
    const key = wording(`${written[0].label}, ${written[1]?.label ?? ""}, ${submit?.name ?? ""}`);
    return { key, name, heading: headingOn(screen)?.name ?? "", fields, submit };
  });
});

/** A form after a step, which may have changed its labels or made its elements anew. */
export function sameForm(screen: Observation, form: Pick<Form, "key"> & Partial<Form>): Form | undefined {
  const handles = new Set(form.fields?.map(({ node }) => node.handle));
  const forms = formsOn(screen);
  return (
    forms.find(({ fields }) => fields.some(({ node }) => handles.has(node.handle))) ??
    forms.find(({ key }) => key === form.key)
  );
}

export const textFields = ({ fields }: Form): Field[] => fields.filter((field) => field.takes === "text");

/** Some phones report an empty field's placeholder as its value. */
const heldBy = (node?: UiNode): string => (node?.value === node?.placeholder ? "" : (node?.value ?? ""));

/** It began with a record's own text in it. */
export const isPrefilled = (form: Form): boolean => Boolean(heldBy(textFields(form)[0]?.node));

export const isDay = ({ node, takes }: Field): boolean => takes === "calendar" || /^date/.test(node.inputType ?? "");

export const isRequired = ({ node, starred }: Field): boolean => starred || Boolean(node.required);

export const isEmpty = ({ node, takes }: Field): boolean =>
  takes === "calendar"
    ? !/\d/.test(textOf(node))
    : !heldBy(node) || (takes !== "text" && takes !== "value" && asksToChoose(heldBy(node)));

/** All that says what a field is for. */
export const aboutField = ({ label, node }: Field): string =>
  [label, node.rules?.autocomplete, node.rules?.fieldName].filter(Boolean).join(", ");

function isRange(start: string, end: string): boolean {
  // "Min stay" and "Max guests" bound two things.
  const [low, high] = [start, end].map((label) =>
    label
      .replace(/\b(min|max)(imum)?\b\.?/i, "")
      .trim()
      .toLowerCase(),
  );
  return FIELD_WORDS.start(start) && FIELD_WORDS.end(end) && (low === high || !/\bmax/i.test(end));
}

/** Pairs such as "Start date" and "End date", or "Min salary" and "Max salary". */
export function rangesIn({ fields }: Form): [Field, Field][] {
  const ordered = fields.filter(({ node }) => /^(date|datetime-local|month|time|number)$/.test(node.inputType ?? ""));
  const about = (field: Field) => field.label.replace(/\bmin(ute)?s\b|\(.*\)/gi, "");
  return ordered.flatMap((start, index): [Field, Field][] => {
    const end = ordered[index + 1];
    const isPair = end && end.node.inputType === start.node.inputType;
    return isPair && isRange(about(start), about(end)) ? [[start, end]] : [];
  });
}
