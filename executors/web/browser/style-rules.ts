import type { StyleRule } from "../../../src/core/queries.js";
import type { CdpSession } from "./cdp.js";

interface Style {
  cssProperties: { name: string; value: string; disabled?: boolean; range?: unknown }[];
}

/** The declarations as they were written, without the longhands that the browser adds. */
function declarationsOf({ cssProperties }: Style): Record<string, string> {
  const written = cssProperties.filter(({ range }) => range);
  const active = (written.length > 0 ? written : cssProperties).filter(({ disabled }) => !disabled);
  return Object.fromEntries(active.map(({ name, value }) => [name, value]));
}

interface Lookups {
  sheets: Map<string, { sourceURL: string; startLine: number }>;
  running: number;
  ready?: Promise<unknown>;
}

const lookupsBySession = new WeakMap<CdpSession, Lookups>();

function lookupsOf(session: CdpSession): Lookups {
  const known = lookupsBySession.get(session);
  if (known) return known;
  const lookups: Lookups = { sheets: new Map(), running: 0 };
  lookupsBySession.set(session, lookups);
  session.on("CSS.styleSheetAdded", ({ header }) => lookups.sheets.set(header.styleSheetId, header));
  return lookups;
}

/** The browser parses every sheet anew each time its CSS domain is turned on, so lookups that overlap share one turn. */
async function withStyles<T>(session: CdpSession, work: (sheets: Lookups["sheets"]) => Promise<T>): Promise<T> {
  const lookups = lookupsOf(session);
  if (lookups.running++ === 0) {
    lookups.sheets.clear();
    lookups.ready = Promise.all([
      session.send("DOM.enable"),
      session.send("CSS.enable"),
      session.send("DOM.getDocument", { depth: 0 }),
    ]);
  }
  try {
    await lookups.ready;
    return await work(lookups.sheets);
  } finally {
    // Left on, these report every change to the page.
    if (--lookups.running === 0) await Promise.allSettled([session.send("CSS.disable"), session.send("DOM.disable")]);
  }
}

/** The page's own rules for an element, then for each of its ancestors, strongest first. */
export function matchedRules(session: CdpSession, objectId: string): Promise<StyleRule[][]> {
  return withStyles(session, async (sheets) => {
    const { nodeId } = await session.send("DOM.requestNode", { objectId });
    const matched = await session.send("CSS.getMatchedStylesForNode", { nodeId });
    return [matched, ...(matched.inherited ?? [])].map(({ inlineStyle, matchedCSSRules = [] }) => {
      const rules: StyleRule[] = matchedCSSRules
        .filter(({ rule }) => rule.origin === "regular")
        .map(({ rule, matchingSelectors }) => {
          const sheet = sheets.get(rule.styleSheetId ?? "");
          const line = (rule.selectorList.selectors[0]?.range ?? rule.style.range)?.startLine;
          return {
            selector: matchingSelectors.map((index) => rule.selectorList.selectors[index]?.text).join(", "),
            list: matchingSelectors.length < rule.selectorList.selectors.length ? rule.selectorList.text : undefined,
            source:
              sheet?.sourceURL && line !== undefined ? `${sheet.sourceURL}:${sheet.startLine + line + 1}` : undefined,
            media: rule.media?.map(({ text }) => text).join(" and ") || undefined,
            declarations: declarationsOf(rule.style),
          };
        });
      if (inlineStyle?.cssProperties.length)
        rules.push({ selector: "style attribute", declarations: declarationsOf(inlineStyle) });
      return rules.reverse();
    });
  });
}
