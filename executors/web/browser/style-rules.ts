import type { StyleRule } from "../../../src/core/queries.js";
import type { Session } from "./cdp.js";

interface Style {
  cssProperties: { name: string; value: string; disabled?: boolean; range?: unknown }[];
}

/** The declarations as they were written, without the longhands that the browser adds. */
function declarationsOf({ cssProperties }: Style): Record<string, string> {
  const written = cssProperties.filter(({ range }) => range);
  const active = (written.length > 0 ? written : cssProperties).filter(({ disabled }) => !disabled);
  return Object.fromEntries(active.map(({ name, value }) => [name, value]));
}

const sheetsBySession = new WeakMap<Session, Map<string, { sourceURL: string; startLine: number }>>();

async function sheetsOf(session: Session) {
  const known = sheetsBySession.get(session);
  if (known) return known;
  const sheets = new Map<string, { sourceURL: string; startLine: number }>();
  sheetsBySession.set(session, sheets);
  session.on("CSS.styleSheetAdded", ({ header }) => sheets.set(header.styleSheetId, header));
  return sheets;
}

/** The page's own rules for an element, strongest first. */
export async function matchedRules(session: Session, objectId: string): Promise<StyleRule[]> {
  const sheets = await sheetsOf(session);
  await Promise.all([
    session.send("DOM.enable"),
    session.send("CSS.enable"),
    session.send("DOM.getDocument", { depth: 0 }),
  ]);
  try {
    const { nodeId } = await session.send("DOM.requestNode", { objectId });
    const { inlineStyle, matchedCSSRules = [] } = await session.send("CSS.getMatchedStylesForNode", { nodeId });
    const rules: StyleRule[] = matchedCSSRules
      .filter(({ rule }) => rule.origin === "regular")
      .map(({ rule, matchingSelectors }) => {
        const sheet = sheets.get(rule.styleSheetId ?? "");
        const line = (rule.selectorList.selectors[0]?.range ?? rule.style.range)?.startLine;
        return {
          selector: matchingSelectors.map((index) => rule.selectorList.selectors[index]?.text).join(", "),
          source:
            sheet?.sourceURL && line !== undefined ? `${sheet.sourceURL}:${sheet.startLine + line + 1}` : undefined,
          media: rule.media?.map(({ text }) => text).join(" and ") || undefined,
          declarations: declarationsOf(rule.style),
        };
      });
    if (inlineStyle?.cssProperties.length)
      rules.push({ selector: "style attribute", declarations: declarationsOf(inlineStyle) });
    return rules.reverse();
  } finally {
    // Left on, these report every change to the page.
    await Promise.allSettled([session.send("CSS.disable"), session.send("DOM.disable")]);
    sheets.clear();
  }
}
