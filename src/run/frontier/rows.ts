import { groupBy } from "../../core/group-by.js";
import type { UiNode } from "../../core/observation.js";
import { wording } from "../../snapshot/identity.js";
import { patternOf, siblingPattern } from "../../snapshot/page/addresses.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";
import type { SimilarGroup } from "./move.js";

const ROW_ROLES = new Set(["row", "listitem", "article", "figure"]);
/** These stand side by side without a row around each. */
const PEER_ROLES = new Set(["option", "gridcell", "cell", "radio", "checkbox", "treeitem"]);
const FEWEST = 4;
const CARD_TEXT = 50;
/** A set this small is gone through to the end when nothing better is left, if each has a name of its own. */
const SMALL = 12;
const SAMPLES = { controls: 3, records: 5, pages: 40 };

export interface RowControl {
  node: UiNode;
  address?: string;
}

interface RowMember extends RowControl {
  row?: UiNode;
  size: number;
  text: number;
}

function rowOf({ tree }: PageView, node: UiNode): UiNode | undefined {
  let row: UiNode | undefined = node;
  for (let up = 0; row && up < 5 && !ROW_ROLES.has(row.role); up++) row = tree.get(row.parent);
  return row && ROW_ROLES.has(row.role) ? row : undefined;
}

/** Symbols to choose from are one set, and so are cards that are named by all their text. */
function firstWord(node: UiNode): string {
  const label = labelOf(node);
  if (/^[\p{Extended_Pictographic}\p{M}\p{Cf}\s]+$/u.test(label)) return "a symbol";
  return label.length > CARD_TEXT ? "a card" : (wording(label).split(" ")[0] ?? "");
}

function setOf(view: PageView, { node, address, row }: RowMember, inRow: UiNode[]): string | undefined {
  if (address !== undefined && patternOf(address) !== address) return patternOf(address);
  if (view.isFraming(node) || node.role === "tab" || node.role.startsWith("menuitem")) return undefined;
  if (address !== undefined) return siblingPattern(address);
  const scope = view.scopeOf(node);
  const holder = view.tree.get((row ?? node).parent);
  const list = `${scope} ${holder?.role} ${row?.role === "row" ? "" : Math.round(holder?.box.x ?? 0)}`;
  if (row) return `${list} ${node.role} ${inRow.filter(({ role }) => role === node.role).indexOf(node)}`;
  return PEER_ROLES.has(node.role) ? `${list} ${node.role}` : `${scope} ${node.role} ${firstWord(node)}`;
}

function samplesOf({ tree }: PageView, members: RowMember[]): number {
  const [first] = members;
  // A native list does not say how long it is.
  if (first && tree.ancestors(first.node).some((node) => node.scrollable)) return SAMPLES.records;
  if (first?.address === undefined) {
    const named = new Set(members.map(({ node }) => firstWord(node))).size > members.length / 2;
    return named && members.length <= SMALL && first?.row?.role !== "row" && first?.node.role !== "option"
      ? SMALL
      : SAMPLES.controls;
  }
  const pages = new Set(members.map(({ address }) => address)).size;
  if (pages <= SMALL) return SMALL;
  const records = patternOf(first.address) !== first.address || first.row?.role === "row" || first.size > 2;
  return records ? SAMPLES.records : SAMPLES.pages;
}

/** Finds the controls that repeat from row to row, or from card to card. */
export function repeatedControls(view: PageView, controls: readonly RowControl[]): Map<UiNode, SimilarGroup> {
  const insides = new Map<UiNode, UiNode[]>();
  const all = controls.flatMap((control) => {
    const row = rowOf(view, control.node);
    const inside = row ? (insides.get(row) ?? view.tree.descendants(row, 40)) : [];
    if (row) insides.set(row, inside);
    const text = [control.node, ...inside].reduce((sum, { name }) => sum + name.length, 0);
    const member = { ...control, row, size: inside.length, text };
    const key = setOf(view, member, inside);
    return key === undefined ? [] : { ...member, key };
  });
  const similar = new Map<UiNode, SimilarGroup>();
  for (const members of groupBy(all, (member) => member.key)) {
    const key = members[0]?.key ?? "";
    if (members.length < FEWEST && !key.includes("*")) continue;
    const samples = samplesOf(view, members);
    const wordiest = members.reduce((a, b) => (b.text > a.text ? b : a));
    // A row with more or less in it than most, such as a "Sold out" badge, is likely to behave otherwise too.
    const odd = members.find(({ size }) => size !== members[0]?.size);
    const telling = [members[0], wordiest, odd ?? members.at(-1)];
    for (const member of members) similar.set(member.node, { key, samples, telling: telling.includes(member) });
  }
  return similar;
}
