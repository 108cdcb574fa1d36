// Finds an element in a Vue template or a plain page, neither of which keeps a line for it.
import { DomUtils, parseDocument } from "htmlparser2";
import type { RenderSite } from "../core/source-facts.js";

type Tag = ReturnType<typeof DomUtils.findAll>[number];

/** Directives and bindings, and what a compiler or a browser rewrites. */
const NOT_LITERAL = /^([:@#.]|v-|(style|ref|key|src|srcset|value)$)/;
const INTERPOLATION = /\{\{.*?\}\}/s;

const plainName = (name: string): string => name.replaceAll("-", "").toLowerCase();
export const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

/** How much of the tag's literal text and attributes the element has. Negative if anything contradicts it. */
function likeness(tag: Tag, site: RenderSite, shown: string): number {
  const actual = new Map(Object.entries(site.attributes ?? {}).map(([name, value]) => [plainName(name), value]));
  const literal = Object.entries(tag.attribs).filter(([name, value]) => value !== "" && !NOT_LITERAL.test(name));
  const agree = literal.every(([name, value]) => {
    const has = actual.get(plainName(name)) ?? "";
    return name === "class"
      ? value.split(/\s+/).every((each) => !each || has.split(/\s+/).includes(each))
      : has === value;
  });
  const texts = tag.children.filter(DomUtils.isText).map(({ data }) => data);
  const words = texts.flatMap((text) => text.split(INTERPOLATION)).map(withoutSpaces);
  const isFixed = texts.length > 0 && texts.length === tag.children.length && words.length === texts.length;
  const says = isFixed && shown.length < 300 ? words.join("") === shown : words.every((word) => shown.includes(word));
  return agree && says ? literal.length + words.join("").length : -1;
}

/** The offset of the one tag that fits the element best. `text` is what the element shows. */
export function findInTemplate(source: string, site: RenderSite, text: string): number | undefined {
  const document = parseDocument(source, { withStartIndices: true, recognizeSelfClosing: true, lowerCaseTags: false });
  const [best, next] = DomUtils.findAll(({ name }) => plainName(name) === plainName(site.tag ?? ""), document.children)
    .map((tag) => ({ offset: tag.startIndex, score: likeness(tag, site, withoutSpaces(text)) }))
    .sort((a, b) => b.score - a.score);
  // A script may have made an element of a plain page, so there a bare tag proves nothing.
  const least = site.url ? 1 : 0;
  return best && best.score >= least && best.score !== next?.score ? (best.offset ?? undefined) : undefined;
}
