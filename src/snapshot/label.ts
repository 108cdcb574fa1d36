import { bottom } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";
import { type Tree, treeOf } from "./tree.js";

/** `field` is for verbs that give a value: they pass over whatever cannot take one. */
export type Purpose = "any" | "field";

const VALUE_ROLES = new Set(
  "textbox searchbox combobox listbox slider spinbutton checkbox radio switch radiogroup menuitemcheckbox menuitemradio".split(
    " ",
  ),
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** How closely a text matches a label. */
export const EXACT = 3;
export const WHOLE_WORDS = 2;
const WORD_START = 1;
/** Each outweighs all that follow it. */
const SCORE = { closeness: 8, usable: 4, control: 2 };
/** The share of letter pairs that a name must have in common with a label to be suggested for it. */
const LEAST_LIKENESS = 0.4;

export const takesValue = (node: UiNode): boolean =>
  node.editable === true ||
  VALUE_ROLES.has(node.role) ||
  node.checked !== undefined ||
  ["color", "file"].includes(node.inputType ?? "");

/** Labels differ by a trailing colon, star or ellipsis, or a leading icon, without being different labels. */
const bare = (folded: string): string => folded.replace(/^[\p{Co}\s]+|[\p{Co}\s:*.]+$/gu, "") || folded;
const joins = (a = "", b = ""): boolean => /^[\p{L}\p{N}]{2}$/u.test(a + b) && !UNSPACED.test(a + b);
const joinsDigits = (a = "", b = ""): boolean => /^\p{N}{2}$/u.test(a + b);

/** A part must start where a word does and end where a number does: "valid" is not in "Invalid", nor "Row 6" in "Row 60". */
export function closeness(text: string, wanted: string): number {
  const whole = fold(text);
  if (!whole.includes(bare(wanted))) return 0;
  if (bare(whole) === bare(wanted)) return EXACT;
  let best = 0;
  for (let at = whole.indexOf(wanted); at >= 0 && wanted; at = whole.indexOf(wanted, at + 1)) {
    const [before, after] = [whole[at - 1], whole[at + wanted.length]];
    if (joins(before, wanted[0]) || joinsDigits(before, wanted[0]) || joinsDigits(wanted.at(-1), after)) continue;
    best = Math.max(best, joins(wanted.at(-1), after) ? WORD_START : WHOLE_WORDS);
  }
  return best;
}

function closenessOf(node: UiNode, wanted: string): number {
  // What someone typed into a field is not what the app says.
  const value = node.editable && !node.readonly ? undefined : node.value;
  const texts = [node.name, node.text, node.placeholder, node.name ? undefined : node.description, value];
  return texts.reduce((best, text) => (text ? Math.max(best, closeness(text, wanted)) : best), 0);
}

/** A select may show "Location" as its present value, while the next one has that as its label. */
const goesByItsValue = (node: UiNode, wanted: string): boolean =>
  Boolean(node.value) &&
  [node.name, node.placeholder, node.description].every(
    (text) => !text || text === node.value || !closeness(text, wanted),
  );

function hasRole(node: UiNode, role: string): boolean {
  if (role === "field") return takesValue(node);
  if (role === "submit") return node.submits === true;
  if (role === "textbox") return node.role === "textbox" || node.role === "searchbox";
  return role === "text" ? node.role === "text" || !node.actionable : node.role === role;
}

/** A switch or a checkbox with no name goes by the text after it on its line. A hand-made one may have a real one behind it. */
function toggleBefore(tree: Tree, text: UiNode): UiNode | undefined {
  const at = tree.position(text);
  const isOnLine = ({ box }: UiNode): boolean => box.y < bottom(text.box) && text.box.y < bottom(box);
  const [last, other] = [1, 2]
    .map((back) => tree.nodes[at - back])
    .map((node) => (node?.checked !== undefined && isOnLine(node) ? node : undefined));
  const toggle = last?.tag === "input" && other && other.tag !== "input" ? other : last;
  return last?.name || toggle?.name ? undefined : toggle;
}

/** The field that a text is a part of, or else the one beside it, if that has no label of its own. */
export function fieldOf(tree: Tree, text: UiNode): UiNode | undefined {
  const around = tree.ancestors(text).find((up) => up.role === "combobox") ?? toggleBefore(tree, text);
  if (around) return around;
  const [first, second] = [1, 2].map((on) => tree.nodes[tree.position(text) + on]);
  // A slider often has its value between its caption and itself.
  const next = second?.role === "slider" && first?.role === "text" && /^\W?\d/.test(first.name) ? second : first;
  return next && takesValue(next) && ["", next.placeholder, next.value].includes(next.name) ? next : undefined;
}

interface LabelMatches {
  /** Equally good, so more than one is ambiguous. */
  best: UiNode[];
  /** All matches, best first. */
  all: UiNode[];
}

/** Exact beats partial; then what is in use beats what is behind a modal, and a control beats plain text. */
export function matchLabel(
  observation: Observation,
  { label, role }: { label: string; role?: string },
  purpose: Purpose = "any",
): LabelMatches {
  const wanted = fold(label);
  const tree = treeOf(observation);
  let scored: { node: UiNode; score: number }[] = [];
  for (const node of observation.nodes) {
    if (node.visibility === "hidden" || (role && !hasRole(node, role))) continue;
    // A row or an alert has no name: it is known by what is in it.
    const inside = role && wanted && !node.name ? closeness(tree.textInside(node, 40), wanted) : 0;
    const near = wanted ? Math.max(closenessOf(node, wanted), inside) : role ? EXACT : 0;
    if (near === 0) continue;
    const usable = node.visibility === "blocked" ? 0 : SCORE.usable;
    const control = node.actionable ? SCORE.control : 0;
    scored.push({ node, score: near * SCORE.closeness + usable + control + (node.name === label ? 1 : 0) });
  }
  // A field with no name goes by its caption, also where its role is given.
  if (scored.length === 0 && wanted && role && VALUE_ROLES.has(role)) {
    const { best, all } = matchLabel(observation, { label }, "field");
    const ofRole = (nodes: UiNode[]) => nodes.filter((node) => hasRole(node, role));
    return { best: ofRole(best).length > 0 ? ofRole(best) : ofRole(all), all: ofRole(all) };
  }
  if (purpose === "field") {
    const rank = (score: number): number => score - (score % SCORE.usable);
    const fields = scored.flatMap(({ node, score }) => {
      const field = takesValue(node) ? node : fieldOf(tree, node);
      if (!field) return [];
      const isCaption = field !== node && !tree.ancestors(node).includes(field);
      // A caption beats a value that reads the same, and gives way to a label.
      if (isCaption) return [{ node: field, score: rank(score) + 1 }];
      return [{ node: field, score: goesByItsValue(field, wanted) ? rank(score) : score }];
    });
    if (fields.length > 0) scored = fields;
  }
  scored.sort((a, b) => b.score - a.score);
  const top = [...new Set(scored.filter(({ score }) => score === scored[0]?.score).map(({ node }) => node))];
  // A wrapper that is named after the control in it is the same thing, not a rival.
  const wrappers = new Set(top.length > 1 ? top.flatMap((node) => tree.ancestors(node)) : []);
  return { best: top.filter((node) => !wrappers.has(node)), all: [...new Set(scored.map(({ node }) => node))] };
}

function pairs(text: string): Set<string> {
  const padded = ` ${fold(text)} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2)));
}

/** Controls, and with `texts` other elements too, whose names are spelled much like `label`, for a "did you mean". */
export function nearMisses(observation: Observation, label: string, { texts = false, limit = 3 } = {}): UiNode[] {
  const wanted = pairs(label);
  const likeness = (node: UiNode): number => {
    const own = pairs(node.name.slice(0, 80));
    return (2 * [...own].filter((pair) => wanted.has(pair)).length) / (own.size + wanted.size);
  };
  return observation.nodes
    .filter((node) => (texts || node.actionable) && node.name && node.visibility !== "hidden")
    .map((node) => ({ node, score: likeness(node) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ node }) => node);
}
