// Finds the option that a value means, in a native select or in a scripted list.
import { fold, quote } from "../../../../src/core/text.js";
import { type Refusal, unfit } from "../../messages.js";
import { isWithin } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { roleOf } from "../dom/role.js";
import { isDisabled, labelOfOption } from "../tree/facts.js";
import { currentScan } from "../tree/read.js";

/** Exact beats partial, and a label beats a value. More than one comes back where they match equally. */
function matching<T>(all: T[], wanted: string, label: (each: T) => string, value?: (each: T) => string): T[] {
  const tests = [
    (each: T) => label(each) === wanted,
    (each: T) => fold(label(each)) === fold(wanted),
    (each: T) => value?.(each) === wanted,
    (each: T) => fold(wanted) !== "" && fold(label(each)).includes(fold(wanted)),
  ];
  return tests.map((test) => all.filter(test)).find((found) => found.length > 0) ?? [];
}

function noSingleOption(wanted: string, found: string[], all: string[]): Refusal {
  const listed = (found.length > 0 ? found : all).slice(0, 15).map((label) => quote(label, 40));
  const detail = `it has ${found.length > 0 ? "more than one option like" : "no option"} ${quote(wanted)}`;
  return unfit(detail, listed.length > 0 ? `Choose one of ${listed.join(", ")}.` : undefined);
}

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

/** The option of an open list that `value` means. */
export function optionOf({
  handle,
  value,
}: {
  handle: string;
  value: string;
}): { status: "option"; handle: string; label: string } | Refusal {
  const element = elementOf(handle);
  const owned = document.getElementById(
    element?.getAttribute("aria-controls") ?? element?.getAttribute("aria-owns") ?? "",
  );
  const list = element && roleOf(element) === "listbox" ? element : owned;
  const all = currentScan().entries.filter(
    ({ facts, dom, visibility }) =>
      facts.role === "option" && visibility !== "blocked" && (!list || isWithin(dom, list)),
  );
  const found = matching(all, value, ({ facts }) => facts.name).map(({ facts }) => facts);
  const [only] = found;
  if (only && found.length === 1) return { status: "option", handle: only.handle, label: only.name };
  return noSingleOption(
    value,
    found.map(({ name }) => name),
    all.map(({ facts }) => facts.name),
  );
}
