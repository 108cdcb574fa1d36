// Which of the document's style rules set a property on an element. It says nothing of which of them wins.
import { parentOf } from "../dom/flat-tree.js";
import { matches } from "../dom/unshadowed.js";

interface IndexedRule {
  number: number;
  selector: string;
  rule: CSSStyleRule;
}

/** By a class that an element must have to match, or by "" where a selector asks for none. */
type RuleIndex = Map<string, IndexedRule[]>;

/** What stands in brackets, and selectors with escapes other than of one sign, are not looked into. */
const ARGUMENTS = /(?<!\\)\([^()]*\)|(?<!\\)\[[^\]]*\]/g;
const LAST_CLASS = /(?<!\\)\.((?:\\[^\w\s]|[\w-])+)(?::+[\w-]+)*$/;

let known: { key: string; index?: RuleIndex } | undefined;

function keysOf(selector: string): string[] {
  const plain = selector.replace(ARGUMENTS, "");
  if (/(?<!\\)[()]/.test(plain)) return [""];
  return plain.split(", ").map((each) => LAST_CLASS.exec(each)?.[1]?.replaceAll("\\", "") ?? "");
}

/** Undefined where a sheet may not be read, or has scoped rules, whose selectors do not tell what they match. */
function readRules(sheets: readonly CSSStyleSheet[]): RuleIndex | undefined {
  const index: RuleIndex = new Map();
  let number = 0;
  const read = (rules: CSSRuleList): boolean =>
    [...rules].every((rule) => {
      if (rule instanceof CSSImportRule) return !rule.styleSheet || read(rule.styleSheet.cssRules);
      if (!(rule instanceof CSSStyleRule))
        return !("start" in rule) && (!("cssRules" in rule) || read(rule.cssRules as CSSRuleList));
      const indexed = { number: number++, selector: rule.selectorText, rule };
      // A rule with others nested in it may reach any element.
      for (const key of new Set(rule.cssRules?.length ? [""] : keysOf(indexed.selector))) {
        if (!index.has(key)) index.set(key, []);
        index.get(key)?.push(indexed);
      }
      return true;
    });
  try {
    return sheets.every((sheet) => read(sheet.cssRules)) ? index : undefined;
  } catch {
    return undefined;
  }
}

function ruleIndex(digest: number): RuleIndex | undefined {
  const sheets = [...document.styleSheets, ...(document.adoptedStyleSheets ?? [])];
  // Scripts add rules to a sheet without changing its text.
  const key = [digest, ...sheets.map((sheet) => sheet.href ?? sheet.cssRules.length)].join();
  if (known?.key !== key) known = { key, index: readRules(sheets) };
  return known.index;
}

/** The rules and the style attribute that give an element one of these properties, each with its value. */
function settersOf(element: Element, names: readonly string[], index: RuleIndex): string[] {
  const valuesIn = (style?: CSSStyleDeclaration) => names.map((name) => style?.getPropertyValue(name)).join("");
  const setters = ["", ...element.classList]
    .flatMap((name) => index.get(name) ?? [])
    .sort((a, b) => a.number - b.number)
    .flatMap(({ number, selector, rule }) => {
      const isNesting = rule.cssRules?.length > 0;
      const values = isNesting
        ? names.some((name) => rule.cssText.includes(name)) && rule.cssText
        : valuesIn(rule.style);
      const reaches = values && (isNesting ? element.closest(selector) : matches(element, selector));
      // Which selectors of a list match is part of how a rule is named.
      const own = reaches && !selector.includes("(") ? selector.split(", ").filter((one) => matches(element, one)) : [];
      return reaches ? `${number} ${own} ${isNesting ? [...element.classList] : ""} ${values}` : [];
    });
  const inline = valuesIn((element as HTMLElement).style);
  return inline ? [...setters, inline] : setters;
}

/**
 * The same for chains of elements on which the same rules set these properties, and the variables that those take
 * their values from. Undefined where that cannot be told. `digest` stands for the document's sheets.
 */
export function settersKey(chain: readonly Element[], names: readonly string[], digest: number): string | undefined {
  const index = chain.every((element) => element.getRootNode() === document) ? ruleIndex(digest) : undefined;
  if (!index) return undefined;
  const levelsOf = (elements: readonly Element[], wanted: readonly string[]): string[] =>
    elements.map((element) => settersOf(element, wanted, index).join("\n")).filter(Boolean);
  const ancestors: Element[] = [];
  for (let at = chain[0]; at; at = parentOf(at)) ancestors.push(at);
  try {
    const levels = levelsOf(chain, names);
    const variables = new Set<string>();
    for (const level of levels)
      for (const [, name = ""] of level.matchAll(/(?:^| )var\(\s*(--[\w-]+)/gm))
        if (variables.size < variables.add(name).size) levels.push(...levelsOf(ancestors, [name]));
    return levels.join("|");
  } catch {
    // A selector that holds a comma in quotes was cut in two.
    return undefined;
  }
}
