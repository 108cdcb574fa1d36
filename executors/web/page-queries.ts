// The queries that the page's own code answers, whichever way the browser is reached.
import { EXIT, ProofwalkError, usageError } from "../../src/core/errors.js";
import type { Box } from "../../src/core/geometry.js";
import type { UiNode } from "../../src/core/observation.js";
import type { Ask, Inspection, QueryHandlers } from "../../src/core/queries.js";
import { quote } from "../../src/core/text.js";
import type { PageDocument } from "./documents.js";
import type { PageLink } from "./link.js";
import type { PageText, TextRanges } from "./messages.js";
import { documentOf } from "./protocol.js";

const SEARCHES = 5;

/** A document that keeps drawing the text anew is taken to show it everywhere. */
async function boxesMatching(document: PageDocument, { find }: Ask<"textBoxes">): Promise<Box[]> {
  for (let search = 0; search < SEARCHES; search++) {
    const { pieces, fields } = await document.call<PageText>("core", "pageText");
    const ranges: TextRanges = {
      spans: find(pieces),
      fields: fields.flatMap((shown, index) => (find([shown]).length > 0 ? index : [])),
    };
    if (ranges.spans.length + ranges.fields.length === 0) return [];
    const boxes = await document.call<Box[] | null>("core", "boxesOf", ranges);
    if (boxes) return boxes.map((box) => document.toPage(box));
  }
  return [document.box];
}

/** `documents` gives the page and its frames as they are now, and none where the page cannot answer. */
export function pageQueries(
  documents: (handles?: string[]) => Promise<PageDocument[]>,
  link: Pick<PageLink, "styleRules">,
) {
  /** A frame may go away at any time, and then has nothing to add. */
  async function fromEach<T>(ask: (document: PageDocument) => Promise<T[]>, handles?: string[]): Promise<T[]> {
    const asked = (await documents(handles)).map((each) => (each.owner ? ask(each).catch(() => []) : ask(each)));
    return (await Promise.all(asked)).flat();
  }

  return {
    select: (ask) =>
      fromEach(async (document) => {
        const nodes = await document.call<UiNode[] | null>("core", "select", ask);
        if (!nodes) throw usageError(`${quote(ask.selector)} is not a valid ${ask.by} selector. Check its syntax.`);
        return nodes.map((node) => document.place(node));
      }),

    async hit(point) {
      const all = await documents();
      const chain: UiNode[] = [];
      for (let document = all[0]; document; ) {
        const here: PageDocument = document;
        const nodes = await here.call<UiNode[]>("core", "hit", here.fromPage(point));
        chain.unshift(...nodes.map((node) => here.place(node)));
        document = all.find(({ owner }) => owner && owner.place.handle === nodes[0]?.handle);
      }
      return chain;
    },

    async selectors({ handles }) {
      const pairs = await fromEach(async (document) => {
        const own = handles.filter((handle) => documentOf(handle) === document.id);
        const found = own.length > 0 ? await document.call<string[]>("core", "selectors", own) : [];
        return own.map((handle, index) => [handle, found[index]] as const);
      }, handles);
      const selectors = new Map(pairs);
      return handles.map((handle) => selectors.get(handle) ?? "");
    },

    inside: (ask) =>
      fromEach(async (document) =>
        documentOf(ask.handle) === document.id ? document.call<string[]>("core", "inside", ask) : [],
      ),

    textBoxes: (ask) => fromEach((each) => boxesMatching(each, ask)),

    async loadImages(area) {
      const missing = await fromEach(async (each) => [
        await each.call<number>("core", "loadImages", { ...area, ...each.fromPage(area) }),
      ]);
      return missing.reduce((sum, each) => sum + each, 0);
    },

    secureValues: () => fromEach((document) => document.call<string[]>("core", "secureValues")),

    source: async () => (await (await documents())[0]?.call<string>("core", "source")) ?? "",

    async inspect({ handle }) {
      const document = (await documents()).find(({ id }) => id === documentOf(handle));
      const found = await document?.call<Omit<Inspection, "rules"> | null>("core", "inspect", handle);
      if (!document || !found) throw new ProofwalkError("That element is gone. Take a new snapshot.", EXIT.notFound);
      const parent = found.parent && { ...found.parent, box: document.toPage(found.parent.box) };
      const [rules = []] = (await link.styleRules?.(handle)) ?? [];
      return { ...found, box: document.toPage(found.box), parent, rules };
    },
  } satisfies QueryHandlers;
}
