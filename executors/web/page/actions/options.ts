// Finds the option that a value means, in a native select or in a scripted list.

import { union } from "../../../../src/core/geometry.js";
import { quote } from "../../../../src/core/text.js";
import type { OptionList, Refusal } from "../../messages.js";
import { matching, noSingleOption } from "../../option-match.js";
import { rectOf } from "../dom/boxes.js";
import { focusedElement, isWithin } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { scrollersAround, scrollOf } from "../dom/scroll.js";
import type { TreeEntry } from "../tree/entry.js";
import { isDisabled, isTextField, labelOfOption } from "../tree/facts.js";
import { currentScan } from "../tree/read.js";

/** Options that fill less than this share of their scroller leave room for others. */
const FILLED_SHARE = 0.8;
/** Each scroll goes this share of the list's height, so that no option is passed over. */
const PAGE_SHARE = 0.8;
/** A field's own widget is at most this many times as high as the field, and this many elements around it. */
const WIDGET = { height: 3, levels: 4 };

export function optionsFor(select: HTMLSelectElement, value: string): HTMLOptionElement[] | Refusal {
  const all = [...select.options];
  const find = (wanted: string) => matching(all, wanted, labelOfOption, (option) => option.value);
  const several = select.multiple && find(value).length !== 1;
  const chosen: HTMLOptionElement[] = [];
  for (const wanted of several ? value.split(",").flatMap((part) => part.trim() || []) : [value]) {
    const found = find(wanted);
    const [option] = found;
    if (!option || found.some((other) => other.value !== option.value)) {
      return noSingleOption(wanted, found.map(labelOfOption), all.map(labelOfOption));
    }
    if (isDisabled(option) && !option.selected) {
      return {
        status: "rejected",
        guard: "disabled",
        detail: `the option ${quote(labelOfOption(option))} is disabled`,
      };
    }
    chosen.push(option);
  }
  return chosen;
}

/** The list that a field names, which is the field itself for a list box. */
function listOf(field: Element): Element | undefined {
  if (roleOf(field) === "listbox") return field;
  const owner = field.closest("[aria-controls], [aria-owns]");
  const [id = ""] = (owner?.getAttribute("aria-controls") ?? owner?.getAttribute("aria-owns") ?? "").split(" ");
  return (field.getRootNode() as Document | ShadowRoot).getElementById?.(id) ?? undefined;
}

function optionsOf(field: Element): TreeEntry[] {
  const list = listOf(field);
  return currentScan().entries.filter(
    ({ facts, dom, visibility }) =>
      facts.role === "option" && visibility !== "blocked" && (!list || isWithin(dom, list)),
  );
}

/** What scrolls the options, unless it scrolls the field too. */
function scrollerOf(field: Element, [first]: TreeEntry[]): Element | undefined {
  const scroller = first && scrollersAround(first.dom).find((each) => scrollOf(each).maxY > 1);
  return scroller && (scroller === field || !isWithin(field, scroller)) ? scroller : undefined;
}

export const isListOpen = (field: Element): boolean =>
  roleOf(field) === "listbox" || field.closest("[role=combobox], input")?.getAttribute("aria-expanded") === "true";

export function optionList(handle: string): OptionList {
  const field = elementOf(handle);
  if (!field) return { options: [], isOpen: false, scrolls: false, isVirtual: false };
  const options = optionsOf(field);
  const scroller = scrollerOf(field, options);
  const filled = scroller && options.map(({ box }) => box).reduce(union).height / scroller.scrollHeight;
  const focused = focusedElement();
  const isOwn = (input: Element) =>
    isWithin(input, listOf(field) ?? field) || isSearchable(input) || roleOf(input) === "searchbox";
  const filters = focused && focused !== field && isTextField(focused) && isListOpen(field) && isOwn(focused);
  return {
    options: options.map(({ facts }) => ({ handle: facts.handle, label: facts.name })),
    isOpen: isListOpen(field),
    scrolls: scroller !== undefined,
    isVirtual: filled !== undefined && filled < FILLED_SHARE,
    searchField: filters ? handleOf(focused) : undefined,
  };
}

/** Says whether the list moved. */
export function scrollOptions({ handle, to }: { handle: string; to: "start" | "next" }): boolean {
  const field = elementOf(handle);
  const scroller = field && scrollerOf(field, optionsOf(field));
  if (!scroller) return false;
  const from = scroller.scrollTop;
  scroller.scrollTo({ top: to === "start" ? 0 : from + scroller.clientHeight * PAGE_SHARE, behavior: "instant" });
  return scroller.scrollTop !== from;
}

/** A text field with a list of its own. The suggestions of a search box lead elsewhere, and are no value of it. */
export function isSearchable(field: Element): boolean {
  const hasList = field.closest("[role=combobox]") || /list|both/.test(field.getAttribute("aria-autocomplete") ?? "");
  return field instanceof HTMLInputElement && Boolean(hasList) && !field.closest("search, [role=search]");
}

/** The texts that a field's widget draws beside it, where such a select shows what was chosen. */
export function textsBeside(field: Element): string[] {
  const limit = rectOf(field).height * WIDGET.height;
  let widget = field;
  for (let level = 0; level < WIDGET.levels; level++) {
    const parent = widget.parentElement;
    if (!parent || parent === document.body || rectOf(parent).height > limit) break;
    if ([...parent.querySelectorAll("input, select")].some((other) => other !== field && rectOf(other).width > 1))
      break;
    widget = parent;
  }
  const isChoice = (element: Element) =>
    element.checkVisibility() && !element.closest("label:not(:has(input)), [role=listbox], [aria-live]");
  return [...widget.querySelectorAll("*")].filter(isChoice).map(textOf);
}
