// What there is to say of one element, apart from where it is.

import type { UiNode } from "../../../../src/core/observation.js";
import { shorten } from "../../../../src/core/text.js";
import { LIMITS } from "../../protocol.js";
import { handleOf } from "../dom/handles.js";
import { textOf, tidy } from "../dom/name.js";
import { isEditingHost } from "../dom/role.js";
import { TEST_ID_ATTRIBUTES } from "../dom/selector.js";
import { matches } from "../dom/unshadowed.js";

export type NodeFacts = Omit<UiNode, "box" | "visibility" | "coveredBy">;

const UNTYPED = /^(button|submit|reset|image|checkbox|radio|file|range|color|hidden)$/;
const ACTIVE_CLASS = /(^|[\s_-])(active|current|selected)($|\s)/;
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|icon|mdi|glyphicon|lucide|ti|ri|ion|feather)-(?!solid|regular|fw|lg|sm|\dx)([\w-]+)/;
const MAX_OPTIONS = 500;
const CAPTION_LENGTH = 60;

export const isTextField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !UNTYPED.test(element.type));

/** A password stays one after "show password" has made it a text field. */
const secrets = new WeakSet<Element>();

export function isSecure(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === "password" || /(current|new)-password/.test(element.autocomplete)) secrets.add(element);
  return secrets.has(element);
}

export const isDisabled = (element: Element): boolean =>
  matches(element, ":disabled, a.disabled") || element.closest('[aria-disabled="true"]') !== null;

export const isReadOnly = (element: Element): boolean =>
  (isTextField(element) && element.readOnly) || element.getAttribute("aria-readonly") === "true";

export const labelOfOption = (option: HTMLOptionElement): string => tidy(option.label || option.text);

/** An empty editor still holds a line break, and keeps its spaces from collapsing by making them non-breaking. */
// biome-ignore lint/performance/useDomNodeTextContent: only the drawn text has the line breaks
export const editorText = (host: HTMLElement): string => host.innerText.replace(/\u00a0/g, " ").replace(/\n+$/, "");

export function valueOfField(element: Element): string | undefined {
  if (isTextField(element)) return isSecure(element) ? "•".repeat(element.value.length) : element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(labelOfOption).join(", ");
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ") || undefined;
    return /^(range|color)$/.test(element.type) ? element.value : undefined;
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  if (isEditingHost(element)) return editorText(element as HTMLElement);
  if (element.getAttribute("role") === "combobox") return textOf(element);
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
}

function flag(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(`aria-${name}`);
  return value ? value !== "false" : undefined;
}

export function checkedOf(element: Element): UiNode["checked"] {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    return element.indeterminate && element.type === "checkbox" ? "mixed" : element.checked;
  }
  return element.getAttribute("aria-checked") === "mixed" ? "mixed" : flag(element, "checked");
}

function rulesOf(element: Element): UiNode["rules"] {
  const text = (name: string) => element.getAttribute(name) || undefined;
  const rules = {
    min: text("min") ?? text("aria-valuemin"),
    max: text("max") ?? text("aria-valuemax"),
    step: text("step"),
    minLength: Number(text("minlength")) || undefined,
    maxLength: Number(text("maxlength")) || undefined,
    pattern: text("pattern"),
    autocomplete: text("autocomplete"),
    fieldName: text("name"),
    accept: text("accept"),
  };
  return Object.values(rules).some(Boolean) ? rules : undefined;
}

function iconName(element: Element): string | undefined {
  for (const part of [element, ...element.querySelectorAll("i, span, svg, use, img")].slice(0, 6)) {
    const source = part.getAttribute("href") ?? part.getAttribute("xlink:href") ?? part.getAttribute("src");
    const name =
      ICON_CLASS.exec(part.getAttribute("class") ?? "")?.[1] ??
      part.getAttribute("data-icon") ??
      (part.localName === "a" ? undefined : /([a-z][\w-]{1,40})(\.\w+)?$/i.exec(source?.slice(-200) ?? "")?.[1]);
    if (name && !source?.startsWith("data:")) return name;
  }
  return element.classList[0];
}

const GEOMETRY = ["d", "points", "cx", "cy", "r", "x", "y", "x1", "y1", "width"];

/** A short fingerprint of the shapes of an inline icon. */
function drawingOf(element: Element): { drawing?: string } {
  const shapes = [...element.querySelectorAll("svg *")].slice(0, 20);
  const outline = shapes
    .map((shape) => shape.localName + GEOMETRY.map((name) => shape.getAttribute(name) ?? "").join(""))
    .join();
  return outline ? { drawing: `${outline.length} ${outline.slice(0, 40)}${outline.slice(40).slice(-20)}` } : {};
}

/** The words just before a field that has no label, which a person reads as one. */
function captionOf(field: Element, { value, placeholder }: NodeFacts): string | undefined {
  if (value === undefined || placeholder) return undefined;
  let before = field.previousSibling;
  const isBlank = ({ nodeName, nodeValue }: Node) => /^(BR|#comment)$/.test(nodeName) || nodeValue?.trim() === "";
  while (before && isBlank(before)) before = before.previousSibling;
  const text = before && /^(#text|LABEL|SPAN|B|STRONG)$/.test(before.nodeName) ? tidy(before.textContent ?? "") : "";
  return text && text.length <= CAPTION_LENGTH ? text : undefined;
}

function addFieldFacts(facts: NodeFacts, element: Element): void {
  const value = valueOfField(element);
  if (value !== undefined) facts.value = shorten(value, LIMITS.text * 25);
  if (isTextField(element) || isEditingHost(element)) {
    facts.editable = true;
    if (!(element instanceof HTMLInputElement)) facts.multiline = true;
    facts.placeholder = element.getAttribute("placeholder") || element.getAttribute("aria-placeholder") || undefined;
  }
  if (element instanceof HTMLInputElement) facts.inputType = element.type;
  if (element instanceof HTMLSelectElement)
    facts.options = [...element.options].slice(0, MAX_OPTIONS).map(labelOfOption);
  if (isSecure(element)) facts.secure = true;
  if (isReadOnly(element)) facts.readonly = true;
  if (element.hasAttribute("required") || flag(element, "required")) facts.required = true;
  if (flag(element, "invalid") || (KNOWS_USER_INVALID && matches(element, ":user-invalid"))) facts.invalid = true;
  facts.rules = rulesOf(element);
}

const KNOWS_USER_INVALID = CSS.supports("selector(:user-invalid)");

function addControlFacts(facts: NodeFacts, element: Element): void {
  facts.actionable = true;
  if (isDisabled(element)) facts.disabled = true;
  if (element instanceof HTMLAnchorElement && element.href) facts.href = shorten(element.href, LIMITS.text);
  const { type } = element as HTMLInputElement;
  // A rich-text editor and a custom select are no form controls to the browser.
  const isCustomField = facts.editable || facts.role === "combobox";
  const form = (element as HTMLInputElement).form ?? (isCustomField && element.closest("form"));
  if (form instanceof HTMLFormElement) {
    facts.form = handleOf(form);
    if (type === "submit" || type === "image") facts.submits = true;
  }
  if (element.localName === "summary") facts.expanded = element.parentElement?.hasAttribute("open");
  if (/^(link|tab|menuitem)$/.test(facts.role)) {
    const holder = element.parentElement?.localName === "li" ? element.parentElement.className : "";
    if (ACTIVE_CLASS.test(`${element.getAttribute("class")} ${holder}`)) facts.current = true;
  }
  if (element.firstElementChild || !facts.name || element.hasAttribute("aria-label")) {
    const text = facts.value === undefined ? shorten(textOf(element), 300) : "";
    if (text && text !== facts.name) facts.text = text;
  }
  if (!/[\p{L}\p{N}]/u.test(facts.name)) facts.description ??= captionOf(element, facts) ?? iconName(element);
  else if (/^\d+$/.test(facts.name)) facts.description ??= iconName(element);
  if (!facts.name) Object.assign(facts, drawingOf(element));
}

function addAttributeFacts(facts: NodeFacts, element: Element, names: string[]): void {
  facts.id = element.getAttribute("id") || undefined;
  const testId = TEST_ID_ATTRIBUTES.find((name) => names.includes(name));
  if (testId) facts.testId = element.getAttribute(testId) || undefined;
  const hint = ["title", "aria-roledescription", "data-original-title"].find((name) => names.includes(name));
  const description = hint && shorten(tidy(element.getAttribute(hint) ?? ""), 200);
  if (description && description !== facts.name) facts.description = description;
  if (!names.some((name) => name.startsWith("aria-"))) return;
  for (const name of ["pressed", "selected", "current", "busy", "modal"] as const) {
    if (flag(element, name)) facts[name] = true;
  }
  if (flag(element, "haspopup")) facts.hasPopup = true;
  facts.expanded = flag(element, "expanded");
  facts.level = Number(element.getAttribute("aria-level")) || facts.level;
}

const FIELD_ROLES = /^(textbox|searchbox|combobox|listbox|slider|spinbutton|progressbar|meter|checkbox|radio|switch)$/;

export function factsOf(element: Element, role: string, name: string, actionable: boolean): NodeFacts {
  const tag = element.localName;
  const facts: NodeFacts = { handle: handleOf(element), role, name: shorten(name, LIMITS.text), tag };
  if (role === "heading") facts.level = Number(tag[1]) || undefined;
  if (element.hasAttributes()) {
    addAttributeFacts(facts, element, element.getAttributeNames());
    facts.checked = checkedOf(element);
  }
  if (tag === "dialog" && matches(element, ":modal")) facts.modal = true;
  if (tag === "input" || FIELD_ROLES.test(role)) addFieldFacts(facts, element);
  if (actionable) addControlFacts(facts, element);
  return facts;
}
