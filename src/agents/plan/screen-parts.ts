// What a screen offers, in the words by which a step names it.
import { area } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import { marksIn } from "../../core/mark.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { oneLine, quote } from "../../core/text.js";
import { fieldOf, takesValue } from "../../snapshot/label.js";
import { type Tree, treeOf } from "../../snapshot/tree.js";

/** How much of each part is told. */
export interface Detail {
  options: number;
  controls: number;
  rows: number;
  /** Characters of a page's other text. */
  text: number;
}

export interface ScreenParts {
  /** The controls of the header, the menus and the footer. */
  frame: string[];
  fields: string[];
  controls: string[];
  /** Those of the controls that send a form. */
  submits: string[];
  headings: string[];
  texts: string[];
}

export const FRAME = /^(banner|navigation|contentinfo)$/;
const LONGEST_LABEL = 40;
const MOST_NUMBERS = 6;
/** A longer text is prose, of which a case needs only the start. */
const LONGEST_TEXT = 36;

const label = (text: string): string => quote(text, LONGEST_LABEL);

/** The text beside a field that a step may name it by. A count that happens to stand before a search is none. */
function captionOf(field: UiNode, tree: Tree): UiNode | undefined {
  const at = tree.position(field);
  const names = (text?: UiNode) =>
    text?.role === "text" &&
    text.name.length <= LONGEST_LABEL &&
    !((field.placeholder || field.value) && /^\d/.test(text.name)) &&
    !tree.ancestors(text).includes(field) &&
    fieldOf(tree, text) === field;
  return [1, 2, -2, -1].map((away) => tree.nodes[at + away]).find(names);
}

/** How a step names a field. One without a label goes by its present value. */
export const fieldName = (field: UiNode, tree: Tree): string =>
  captionOf(field, tree)?.name || field.name || (!field.editable && field.value) || field.description || "";

function fieldText(field: UiNode, tree: Tree, options: readonly string[] | undefined, detail: Detail): string {
  const { min, max, minLength, maxLength, pattern } = field.rules ?? {};
  const name = fieldName(field, tree);
  const type =
    field.role === "combobox" ? "select" : (field.inputType ?? field.role).replace(/^(text|textbox|search)$/, "");
  const shown = options?.slice(0, detail.options).map((option) => oneLine(option, 24));
  const facts = [
    oneLine(type, 20),
    field.required && "required",
    (min ?? max) && oneLine(`${min ?? ""}..${max ?? ""}`, 30),
    (minLength ?? maxLength) && `length ${minLength ?? ""}..${maxLength ?? ""}`,
    pattern && `pattern ${quote(pattern, 30)}`,
    field.checked === true && "on",
    field.disabled && "disabled",
    shown?.length && quote(shown.join("|") + (shown.length < (options?.length ?? 0) ? "|…" : ""), 300),
    field.value &&
      !field.secure &&
      field.value !== name &&
      marksIn(field.value).length === 0 &&
      `= ${quote(field.value, 20)}`,
  ].filter(Boolean);
  return `${name ? label(name) : `${field.role}:`}${facts.length > 0 ? `(${facts.join(" ")})` : ""}`;
}

/** A card that is one big link is named by its heading. */
function controlName(control: UiNode, tree: Tree): string {
  const heading = tree.descendants(control, 10).find(({ role }) => role === "heading");
  return heading?.name || control.name || control.description || "";
}

/** The days of a calendar, or the pages of a pager, as one entry. */
function withNumbersFolded(controls: string[]): string[] {
  const numbered = controls.filter((control) => /^"\d+"/.test(control));
  if (numbered.length <= MOST_NUMBERS) return controls;
  const numbers = numbered.map((control) => Number.parseInt(control.slice(1), 10));
  const repeats = numbered.some((control) => control.includes("×")) ? "(some twice)" : "";
  const folded = `"${Math.min(...numbers)}"…"${Math.max(...numbers)}"${repeats}`;
  return controls.flatMap((control) => (control === numbered[0] ? folded : numbered.includes(control) ? [] : control));
}

/** A picker of emoji shows its first few. */
function withSymbolsFolded(controls: string[]): string[] {
  const rest = controls.filter((control) => !/^"[^"]*[\p{L}\p{N}]/u.test(control)).slice(MOST_NUMBERS);
  return controls.flatMap((control) => (control === rest[0] ? "…" : rest.includes(control) ? [] : control));
}

/** `optionsOf` gives what a hand-made select offered when the walk opened it. */
export function partsOf(
  screen: Observation,
  optionsOf: (field: string) => string[] | undefined,
  detail: Detail,
): ScreenParts {
  const tree = treeOf(screen);
  // What the walk itself entered is not there after a fresh start. A button with the user's name on it is.
  const nodes = screen.nodes.filter(
    ({ visibility, name, role }) =>
      !/hidden|blocked/.test(visibility) && (role === "button" || marksIn(name).length === 0),
  );
  const inFrame = (node: UiNode): boolean => tree.ancestors(node).some(({ role }) => FRAME.test(role));
  const inField = (node: UiNode): boolean => tree.ancestors(node).some(({ role }) => /^(combobox|listbox)$/.test(role));
  // A hand-made switch or select keeps a real one with no name behind it, for its form.
  const backsAnother = (node: UiNode): boolean =>
    node.checked !== undefined && node.tag === "input" && !fieldName(node, tree);
  const fields = nodes.filter(
    (node) => takesValue(node) && !/^(listbox|radiogroup)$/.test(node.role) && !backsAnother(node),
  );
  const repeatsParent = (node: UiNode): boolean => {
    const parent = tree.get(node.parent);
    return parent?.actionable === true && parent.name === node.name;
  };
  // A chart, or the backdrop of a dialog.
  const isSurface = ({ tag, name, box }: UiNode): boolean =>
    area(box) > area(screen.viewport) * (tag === "svg" ? 0.02 : name ? 1 : 0.5);
  const controls = nodes.filter(
    (node) => node.actionable && !takesValue(node) && !inField(node) && !repeatsParent(node) && !isSurface(node),
  );
  const headings = nodes.filter(({ role, name }) => role === "heading" && name);
  const leadsAlike = (control: UiNode, heading: UiNode): boolean => {
    const link = tree.controlOf(heading);
    return link !== undefined && link.href === control.href;
  };
  const named = (some: UiNode[]): string[] =>
    groupBy(
      some,
      (control) => controlName(control, tree) || controlName(tree.children(control)[0] ?? control, tree),
    ).flatMap(([first, ...others]) => {
      const name = first && (controlName(first, tree) || controlName(tree.children(first)[0] ?? first, tree));
      // A card's picture often leads where its heading does, under a name that begins alike.
      if (!name || headings.some((heading) => name.startsWith(heading.name) && leadsAlike(first, heading))) return [];
      return `${label(name)}${others.length > 0 ? `×${others.length + 1}` : ""}${first.disabled ? "(disabled)" : ""}`;
    });
  const captions = new Set(fields.map((field) => captionOf(field, tree)));
  const isCard = (node: UiNode): boolean => node.actionable === true && node.name.length > LONGEST_LABEL;
  const texts = nodes.filter(
    (node) =>
      node.name &&
      !captions.has(node) &&
      !inFrame(node) &&
      !inField(node) &&
      (isCard(node) || (!node.actionable && /^(text|cell)$/.test(node.role))),
  );
  const describe = (field: UiNode) =>
    fieldText(
      field,
      tree,
      field.options ?? (field.role === "combobox" ? optionsOf(fieldName(field, tree)) : undefined),
      detail,
    );
  const repeated = (some: UiNode[]) =>
    groupBy(some.map(describe), String).map((same) => `${same[0]}${same.length > 1 ? `×${same.length}` : ""}`);
  return {
    frame: [...named(controls.filter(inFrame)), ...repeated(fields.filter(inFrame))],
    fields: repeated(fields.filter((field) => !inFrame(field))),
    controls: withSymbolsFolded(withNumbersFolded(named(controls.filter((control) => !inFrame(control))))),
    submits: named(controls.filter(({ submits }) => submits)),
    headings: headings
      .filter((heading) => !inFrame(heading))
      .map((heading) => label(heading.name) + (tree.controlOf(heading) ? "→" : "")),
    texts: texts.map((node) => oneLine(node.name, isCard(node) ? 3 * LONGEST_TEXT : LONGEST_TEXT)),
  };
}
