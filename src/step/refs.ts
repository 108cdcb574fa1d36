import type { Observation, UiNode } from "../core/observation.js";
import { describeElement } from "../snapshot/describe.js";
import { matchExactly, textsAround } from "../snapshot/match.js";
import { itemAround } from "../snapshot/surroundings.js";
import { treeOf } from "../snapshot/tree.js";
import type { Fingerprint, PicturedPart, StoredRefs, WindowFrame } from "./ref-store.js";

interface RefEntry {
  /** Absent for a ref from another process, until its element is found. */
  handle?: string;
  /** The name under which the user last saw it, and the row that it was in. */
  name?: string;
  row?: string;
  prints: Fingerprint[];
  /** The screen on which it was last shown. Fingerprints are made from it only when they are stored. */
  shownOn?: Observation;
}

type RefState = { is: "unknown" } | { is: "gone" } | { is: "changed" | "here"; node: UiNode };

const MOST_REFS = 4000;
/** So many screens are kept to make fingerprints from. */
const KEPT_SCREENS = 4;

function pageOf({ url, title }: Observation): string {
  if (!url || !URL.canParse(url)) return title;
  const { pathname, search, hash } = new URL(url);
  return pathname + search + (hash.length > 1 ? hash : "");
}

function rowTexts(node: UiNode, observation: Observation): string[] {
  const tree = treeOf(observation);
  return itemAround(tree, node) ? textsAround(tree, node) : [];
}

/** Gives elements short names such as `e4`, and never lets a name come to mean another element. */
export class RefTable {
  marks: string[];
  frame?: WindowFrame;
  /** Set while the user's last picture is a close-up or the whole page. */
  part?: PicturedPart;
  private next: number;
  private readonly wasStored: boolean;
  private readonly entries = new Map<string, RefEntry>();
  private readonly refs = new Map<string, string>();
  /** Elements that a selector or a point found, and that the tree leaves out. */
  private readonly unlisted = new Map<string, UiNode>();
  private readonly screens: Observation[] = [];

  /** Stored refs are masked, so they are looked for on a screen that has gone through `masked`. */
  constructor(
    stored?: StoredRefs,
    private readonly masked = (screen: Observation): Observation => screen,
  ) {
    this.next = stored?.next ?? 1;
    this.wasStored = stored !== undefined;
    this.marks = stored?.marks ?? [];
    this.frame = stored?.frame;
    this.part = stored?.part;
    for (const [ref, prints] of Object.entries(stored?.refs ?? {})) this.entries.set(ref, { prints });
  }

  /** The ref of a node that is being shown to the user. */
  show(node: UiNode, observation: Observation): string {
    this.bindStored(observation);
    const row = rowTexts(node, observation);
    let ref = this.refs.get(node.handle);
    let entry = this.entries.get(ref ?? "");
    if (!ref || !entry || (entry.row !== undefined && !row.includes(entry.row))) {
      this.release(node.handle);
      ref = `e${this.next++}`;
      entry = { prints: [] };
    }
    this.entries.delete(ref);
    this.entries.set(ref, { ...entry, handle: node.handle, name: node.name, row: row[0], shownOn: observation });
    this.refs.set(node.handle, ref);
    if (this.entries.size > MOST_REFS) this.forgetOldest();
    return ref;
  }

  /** Ends a ref whose element has been put to another use, as the rows of a virtual list are. */
  release(handle: string): void {
    this.entries.delete(this.refs.get(handle) ?? "");
    this.refs.delete(handle);
  }

  keepUnlisted(node: UiNode): void {
    this.unlisted.delete(node.handle);
    this.unlisted.set(node.handle, node);
    if (this.unlisted.size > MOST_REFS) this.unlisted.delete(this.unlisted.keys().next().value ?? "");
  }

  nodeOf(handle: string, observation: Observation): UiNode | undefined {
    return treeOf(observation).get(handle) ?? this.unlisted.get(handle);
  }

  lookUp(ref: string, observation: Observation): RefState {
    this.bindStored(observation);
    if (Number(ref.slice(1)) >= this.next) return { is: "unknown" };
    const entry = this.entries.get(ref);
    const node = entry?.handle === undefined ? undefined : this.nodeOf(entry.handle, observation);
    if (!entry || !node) return { is: "gone" };
    const same = node.name === entry.name && (!entry.row || rowTexts(node, observation).includes(entry.row));
    return { is: same ? "here" : "changed", node };
  }

  /** Undefined while there is nothing to keep. */
  toStored(): StoredRefs | undefined {
    if (this.next === 1 && !this.frame && !this.part && !this.wasStored) return undefined;
    const refs: StoredRefs["refs"] = {};
    for (const [ref, { handle, prints, shownOn }] of this.entries) {
      const node = shownOn && treeOf(shownOn).get(handle);
      const latest = node ? [{ place: pageOf(shownOn), element: describeElement(node, shownOn, true) }] : [];
      // A page starts afresh in the next process and an app goes on, so both its first and its last look are kept.
      const kept = [...prints.slice(0, 1), ...(node ? latest : prints.slice(1))];
      if (kept.length > 0) refs[ref] = JSON.stringify(kept[0]) === JSON.stringify(kept[1]) ? kept.slice(1) : kept;
    }
    return { schema_version: 1, next: this.next, refs, marks: this.marks, frame: this.frame, part: this.part };
  }

  /** Binds the refs from another process whose fingerprints fit exactly one element of a new screen. */
  private bindStored(observation: Observation): void {
    if (this.screens.at(-1)?.nodes === observation.nodes) return;
    const dropped = this.screens.push(observation) > KEPT_SCREENS ? this.screens.shift() : undefined;
    let masked: Observation | undefined;
    for (const [ref, entry] of this.entries) {
      if (dropped && entry.shownOn?.nodes === dropped.nodes) entry.shownOn = undefined;
      if (entry.handle !== undefined) continue;
      masked ??= this.masked(observation);
      const [screen, place] = [masked, pageOf(masked)];
      const [match] =
        entry.prints
          .filter((print) => print.place === place)
          .map((print) => matchExactly(screen, print.element))
          .find((matches) => matches.length === 1) ?? [];
      const node = match && treeOf(observation).get(match.handle);
      if (!node || this.refs.has(node.handle)) continue;
      Object.assign(entry, { handle: node.handle, name: node.name, row: rowTexts(node, observation)[0] });
      this.refs.set(node.handle, ref);
    }
  }

  private forgetOldest(): void {
    const [ref = "", entry] = this.entries.entries().next().value ?? [];
    this.entries.delete(ref);
    this.refs.delete(entry?.handle ?? "");
  }
}
