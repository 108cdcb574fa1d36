import type { ElementSource, SourceQueries, StyleSheetSource } from "../../../../src/core/source-facts.js";
import { closest, shadowOf } from "../dom/flat-tree.js";
import { PIERCE } from "../dom/selector.js";
import { idOf } from "../dom/unshadowed.js";
import { attributesOf, type LazySite, sitesOf } from "./frameworks.js";

const MOST_ELEMENTS = 5000;
const MOST_COMPONENTS = 500;
const LONGEST_SHEET = 2_000_000;

/** The ids of the containers that well-known widgets add to a page. */
const WIDGET =
  /^(onetrust|cybotcookiebot|usercentrics|didomi|truste|osano|cookieyes|iubenda|intercom|hubspot|crisp|drift|tawk|tidio|beamer|freshworks|gorgias|disqus)(?![a-z])/i;

function elementsBy(selector: string): Element[] {
  let roots: ParentNode[] = [document];
  let found: Element[] = [];
  try {
    for (const part of selector.split(PIERCE)) {
      found = roots.flatMap((root) => [...root.querySelectorAll(part)]);
      roots = found.flatMap((host) => shadowOf(host) ?? []);
    }
  } catch {
    return [];
  }
  return found;
}

const compact = (selector: string): string => selector.replace(/[\s"']/g, "");

function hasRule(rules: CSSRuleList, selector: string): boolean {
  return [...rules].some(
    (rule) =>
      (rule instanceof CSSStyleRule && compact(rule.selectorText).includes(selector)) ||
      ("cssRules" in rule && hasRule(rule.cssRules as CSSRuleList, selector)),
  );
}

function sheetsWith(selector: string): StyleSheetSource[] {
  return [...document.styleSheets].flatMap((sheet): StyleSheetSource[] => {
    const { href, ownerNode } = sheet;
    // The browser itself names a sheet that has an address.
    if (href || !(ownerNode instanceof Element) || !hasRule(sheet.cssRules, compact(selector))) return [];
    const text = (ownerNode.textContent ?? "").slice(0, LONGEST_SHEET);
    const file = ownerNode.getAttribute("data-vite-dev-id") ?? undefined;
    return [{ text, file, url: location.href }];
  });
}

function widgetAround(element: Element): string | undefined {
  const container = closest(element, (each) => WIDGET.test(idOf(each)));
  return container && WIDGET.exec(idOf(container))?.[1]?.toLowerCase();
}

export function sources({ elements }: SourceQueries["sources"]["ask"]): ((ElementSource & { page: string }) | null)[] {
  return elements.map(({ selector, rule }) => {
    const [element, other] = elementsBy(selector);
    if (!element || other) return null;
    const sites = sitesOf(element).map((site) => site.read());
    const plain = { tag: element.localName, url: location.href, attributes: attributesOf(element) };
    return {
      sites: sites.length > 0 ? sites : [plain],
      text: (element.textContent ?? "").replace(/\s+/g, " ").trim().slice(0, 500),
      sheets: rule ? sheetsWith(rule) : [],
      thirdParty: widgetAround(element),
      page: location.href,
    };
  });
}

export function rendered(): SourceQueries["rendered"]["answer"] {
  const components = new Map<unknown, LazySite>();
  for (const element of [...document.querySelectorAll("body *")].slice(0, MOST_ELEMENTS)) {
    for (const site of sitesOf(element)) if (!components.has(site.key)) components.set(site.key, site);
  }
  const loaded = [...[...document.scripts].map(({ src }) => src), ...[...document.styleSheets].map(({ href }) => href)];
  return {
    sites: [...components.values()].slice(0, MOST_COMPONENTS).map((site) => site.read()),
    urls: [location.href, ...loaded.flatMap((url) => url || [])],
  };
}
