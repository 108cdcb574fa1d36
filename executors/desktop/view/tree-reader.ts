import { within } from "../../shared/native/element.js";
import type { Desktop } from "../find-app.js";
import type { RawElement } from "../protocol.js";

/** xa11y reads all of a table's cells at once, shown or not, and thousands keep the app from answering. */
const MOST_CELLS = 400;

/** Reads the trees for one snapshot, and records what it had to leave out. */
export class TreeReader {
  readonly skipped = new Set<string>();

  constructor(
    private readonly desktop: Desktop,
    private readonly all: boolean,
    private readonly timeoutMs: number,
  ) {}

  /** The element with all that is in it. */
  async fill(element: RawElement): Promise<RawElement> {
    const { bridge, system } = this.desktop;
    const ask = { id: element.id, all: this.all, deferRows: system.extras !== undefined };
    const { children, cut } = await bridge.call("tree", ask, this.timeoutMs);
    if (cut) this.skipped.add("the rest of a very large accessibility tree");
    const filled = { ...element, children };
    for (const rows of within(filled.children).filter(({ deferred }) => deferred)) {
      const cells = (await system.extras?.childCount(rows)) ?? 0;
      if (cells > MOST_CELLS) this.skipped.add(`the ${cells} entries of a very long ${rows.role}`);
      else rows.children = (await this.fill(rows)).children;
    }
    return filled;
  }
}
