// Reads the document only when it may have changed, and sends only what did.
import type { UiNode } from "../../../../src/core/observation.js";
import type { DocumentReading, KeptNodes } from "../../messages.js";
import { isElement, isShape } from "../dom/flat-tree.js";
import { forgetDetached } from "../dom/handles.js";
import { withLabelIndex } from "../dom/name.js";
import { viewOf } from "../dom/scroll.js";
import { shared } from "../dom/shared.js";
import { isHuge } from "../dom/walk.js";
import { hasDarkTheme } from "../paint/theme.js";
import { isDirty, markAllDirty, takeDirty, takePointing, watchRoot } from "../watch/changes.js";
import { markCovered } from "./cover.js";
import { type Scan, type TreeEntry, toNode } from "./entry.js";
import { checkedOf, type NodeFacts } from "./facts.js";
import { type ScanOptions, scanDocument } from "./scan.js";

/** A shorter page is read whole each time. */
const REUSE_FROM = 500;

let latest: { scan: Scan; setting: string; landmarks: string; showing: string } | undefined;
let sent: { scan: Scan; version: string } | undefined;
let versions = 0;

function scanWith(options: ScanOptions): Scan {
  return withLabelIndex(() => {
    const scan = scanDocument(options);
    markCovered(scan);
    return scan;
  });
}

/** What restyles a page with no sign of it in the page. */
const setting = (): string => [innerWidth, innerHeight, matchMedia("(prefers-color-scheme: dark)").matches].join();

/** Where the elements in view are. An animation or a late image moves them with no mutation. */
function landmarks({ entries }: Scan): string {
  const seen: unknown[] = [scrollX, scrollY, visualViewport?.pageLeft, visualViewport?.pageTop];
  seen.push(document.documentElement?.scrollHeight, document.readyState);
  for (const { dom, shown, facts } of entries) {
    if (!shown || !isElement(dom) || isShape(dom)) continue;
    const { x, y, width, height } = dom.getBoundingClientRect();
    seen.push(x, y, width, height, facts.scroll && dom.scrollTop + dom.scrollLeft, facts.actionable && checkedOf(dom));
  }
  return seen.join();
}

const SEEN = { opacityProperty: true, visibilityProperty: true };

/** What a rule for hovering could change, at a fraction of the cost of a new scan. */
function showing({ concealed, drawn }: Scan): string {
  const seen: unknown[] = drawn.map((element) => element.checkVisibility?.(SEEN) ?? Math.random());
  for (const element of concealed) {
    const box = element.checkVisibility?.(SEEN) ? element.getBoundingClientRect() : undefined;
    seen.push(box?.x, box?.y, box?.width, box?.height);
  }
  return seen.join();
}

/** The document as it is now. It is the same object for as long as nothing has changed. */
export function currentScan(): Scan {
  watchRoot(document);
  const now = setting();
  if (latest?.setting !== now) markAllDirty();
  const unmoved = latest && !isDirty() && latest.landmarks === landmarks(latest.scan);
  if (latest && unmoved && (!takePointing() || latest.showing === showing(latest.scan))) return latest.scan;
  const dirty = takeDirty();
  const reusable = latest && !dirty.everywhere && latest.scan.entries.length >= REUSE_FROM ? latest.scan : undefined;
  const scan = scanWith({ reuse: reusable && { scan: reusable, dirty } });
  if (shared.nodes.size > scan.entries.length * 1.5 + 500) forgetDetached();
  latest = { scan, setting: now, landmarks: landmarks(scan), showing: showing(scan) };
  return scan;
}

export const sameFacts = (a: NodeFacts, b: NodeFacts): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

const differsOnlyInPlace = (a: TreeEntry, b: TreeEntry): boolean =>
  a.visibility === b.visibility &&
  a.coveredBy === b.coveredBy &&
  a.box.width === b.box.width &&
  a.box.height === b.box.height &&
  sameFacts(a.facts, b.facts);

function difference(before: TreeEntry[], after: TreeEntry[]): (UiNode | KeptNodes)[] {
  const pieces: (UiNode | KeptNodes)[] = [];
  let places: Map<Node, number> | undefined;
  let next = 0;
  for (const entry of after) {
    if (before[next]?.dom !== entry.dom) {
      places ??= new Map(before.map(({ dom }, index) => [dom, index]));
      next = places.get(entry.dom) ?? next;
    }
    const old = before[next]?.dom === entry.dom ? before[next++] : undefined;
    if (!old || !differsOnlyInPlace(old, entry)) {
      pieces.push(toNode(entry));
      continue;
    }
    const [dx, dy] = [entry.box.x - old.box.x, entry.box.y - old.box.y];
    const last = pieces.at(-1);
    if (Array.isArray(last) && last[0] + last[1] === next - 1 && last[2] === dx && last[3] === dy) last[1]++;
    else pieces.push([next - 1, 1, dx, dy]);
  }
  return pieces;
}

function isAllKept([only, second]: (UiNode | KeptNodes)[], length: number): boolean {
  return only ? !second && Array.isArray(only) && only.join() === `0,${length},0,0` : length === 0;
}

let onNextRead: ((scan: Scan) => void) | undefined;

/** The scan behind the caller's latest reading. */
export const lastRead = (): Scan | undefined => sent?.scan;

export function afterNextRead(callback: (scan: Scan) => void): void {
  onNextRead = callback;
}

/** `since` is the version that the caller holds. A reading of `all` nodes is always whole. */
export function read({ since, all }: { since?: string; all?: boolean }): DocumentReading {
  const scan = all ? scanWith({ all }) : currentScan();
  const rest = {
    ...viewOf(),
    url: location.href,
    title: document.title,
    dark: hasDarkTheme() || undefined,
    frames: scan.frames,
    huge: isHuge(),
    skipped: [...scan.skipped],
  };
  if (all) return { ...rest, version: `${shared.documentId}.all`, nodes: scan.entries.map(toNode) };
  const base = sent?.version === since ? sent : undefined;
  const nodes = base?.scan === scan ? undefined : difference(base?.scan.entries ?? [], scan.entries);
  const same = base && (!nodes || isAllKept(nodes, base.scan.entries.length));
  sent = { scan, version: same ? base.version : `${shared.documentId}.${++versions}` };
  onNextRead?.(scan);
  onNextRead = undefined;
  return { ...rest, version: sent.version, nodes: same ? undefined : nodes };
}
