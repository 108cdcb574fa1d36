// The order in which CSS paints, near enough to say which of two items is on top. Pixels have the last word.
import type { Item } from "./layout.js";

/** Compared number by number. */
type Rank = number[];

interface Stack {
  own: Rank;
  /** What the ranks of its descendants in the flow start with. */
  flow: Rank;
  /** The same for its positioned descendants. */
  context: Rank;
}

/** The flow is painted above negative z-indexes and below 0. */
const FLOW = -0.5;
const PHASE = { block: 0, float: 1, inline: 2 };
const ROOT: Stack = { own: [], flow: [], context: [] };
const stacks = new WeakMap<Item, Stack>();

function place(item: Item, { flow, context }: Stack): Stack {
  if (item.z !== undefined || item.position) {
    const own = [...context, item.z ?? 0, item.index];
    return { own, flow: own, context: item.z === undefined ? context : own };
  }
  const inline = item.flow || item.text !== undefined || item.is === "media";
  const own = [...flow, FLOW, item.flow === "float" ? PHASE.float : inline ? PHASE.inline : PHASE.block, item.index];
  return { own, flow: item.flow && item.flow !== "inline" ? own : flow, context };
}

function stackOf(item: Item): Stack {
  let stack = stacks.get(item);
  if (!stack) {
    stack = place(item, item.parent ? stackOf(item.parent) : ROOT);
    stacks.set(item, stack);
  }
  return stack;
}

export function isAbove(a: Item, b: Item): boolean {
  const [first, second] = [stackOf(a).own, stackOf(b).own];
  for (const [depth, level] of first.entries()) {
    const other = second[depth];
    if (level !== other) return other === undefined || level > other;
  }
  return false;
}
