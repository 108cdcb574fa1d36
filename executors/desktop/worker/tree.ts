import { setTimeout as sleep } from "node:timers/promises";
import type { Element } from "@crowecawcaw/xa11y";
import type { CallArgs, CallResult, RawElement } from "../protocol.js";
import { rawOf } from "./element.js";

const LIMIT = { elements: 4000, depth: 80, ms: 12_000 };
const PING_MS = 1000;

/** Whether any child can be visible. Reading is slow, and closed menus make up most of many apps' trees. */
function showsChildren(element: RawElement, parent?: RawElement): boolean {
  // These are the options, which are wanted while the list is closed.
  if (element.role === "combo_box" || parent?.role === "combo_box") return true;
  if (!element.visible) return false;
  if (element.role === "menu") return element.bounds !== undefined;
  // GTK 3 hangs a menu's items straight under its title, and selects the title while it is open.
  if (element.nativeRole === "menu") return element.bounds !== undefined && element.selected === true;
  return true;
}

const holdsRows = ({ role }: RawElement, parent?: RawElement): boolean =>
  role === "table" || (role === "list" && parent?.role !== "combo_box");

/** The elements of the latest reading, which actions refer to by number. */
export class ElementStore {
  private readonly known = new Map<number, Element>();
  private issued = 0;

  forget(): void {
    this.known.clear();
  }

  get(id: number): Element | undefined {
    return this.known.get(id);
  }

  add(element: Element): RawElement {
    this.known.set(++this.issued, element);
    return rawOf(element, this.issued);
  }

  /** Calls `heartbeat` for as long as the app answers, so that a large tree is not taken for a hang. */
  async read(root: Element, reach: Omit<CallArgs<"tree">, "id">, heartbeat: () => void): Promise<CallResult<"tree">> {
    const { all, deferRows, depth: levels = LIMIT.depth } = reach;
    const top: Pick<RawElement, "children"> = { children: [] };
    let [left, cut] = [LIMIT.elements, false];

    const fill = async (into: typeof top, element: Element, depth: number, self?: RawElement): Promise<void> => {
      const found = await element.children().catch((error: Error) => {
        // An element may go away while it is read. A missing permission may not be passed over.
        if (/Permission|NotEnabled/.test(error.name)) throw error;
        return [];
      });
      heartbeat();
      const kept = found.slice(0, Math.max(0, left));
      left -= kept.length;
      cut ||= kept.length < found.length;
      const pairs = kept.map((child) => [this.add(child), child] as const);
      into.children = pairs.map(([raw]) => raw);
      const wanted = pairs.filter(([raw]) => depth < levels && (all || showsChildren(raw, self)));
      cut ||= depth === LIMIT.depth && pairs.length > 0;
      for (const [raw] of wanted) if (deferRows && holdsRows(raw, self)) raw.deferred = true;
      const deeper = wanted.filter(([raw]) => !raw.deferred);
      if (left > 0) await Promise.all(deeper.map(([raw, child]) => fill(raw, child, depth + 1, raw)));
      else cut ||= deeper.length > 0;
    };

    const done = new AbortController();
    const overdue = async (): Promise<void> => {
      for (const end = Date.now() + LIMIT.ms; Date.now() < end; heartbeat()) {
        await sleep(PING_MS, undefined, { signal: done.signal });
        await root.children();
      }
      [left, cut] = [0, true];
    };
    const reading = fill(top, root, 1);
    await Promise.race([reading, overdue().catch(() => reading)]).finally(() => done.abort());
    return { children: top.children, cut };
  }
}
