// Which classes can have a say in a colour. Elements that differ only in others get it from the same rule.
import type { PaintProperty } from "../../../../src/core/paint-facts.js";

const DECLARES: Record<PaintProperty, RegExp> = {
  color: /(^|; )color:/,
  background: /(^|; )background/,
  picture: /(^|; )background/,
  opacity: /(^|; )opacity:/,
};
/** Reading more rules than this costs more than it spares. */
const MOST_RULES = 4000;
const CLASS = /\.((?:\\.|[\w-])+)/g;

type Rule = { selector: string; declarations: string };

let known: { sheets: number; rules?: Rule[]; classes: Map<PaintProperty, Set<string>> } | undefined;

/** Undefined where some cannot be read, or are scoped. A rule with nested ones is taken as a whole. */
function readRules(): Rule[] | undefined {
  const found: Rule[] = [];
  const read = (rules: CSSRuleList): boolean =>
    found.length + rules.length <= MOST_RULES &&
    [...rules].every((rule) => {
      if (rule instanceof CSSImportRule) return !rule.styleSheet || read(rule.styleSheet.cssRules);
      const inner = "cssRules" in rule ? (rule.cssRules as CSSRuleList) : undefined;
      if (!(rule instanceof CSSStyleRule)) return !("start" in rule) && (!inner || read(inner));
      const declarations = inner?.length ? rule.cssText.replace(/\s*[{}]\s*/g, "; ") : rule.style.cssText;
      return found.push({ selector: inner?.length ? rule.cssText : rule.selectorText, declarations });
    });
  try {
    const sheets = [...document.styleSheets, ...(document.adoptedStyleSheets ?? [])];
    return sheets.every((sheet) => read(sheet.cssRules)) ? found : undefined;
  } catch {
    return undefined;
  }
}

/** Those in the rules that set the property, or a variable that such a rule takes its whole value from. */
function classesFor(rules: readonly Rule[], property: PaintProperty): Set<string> {
  const setting = new Set(rules.filter(({ declarations }) => DECLARES[property].test(declarations)));
  const variables = new Set<string | undefined>();
  for (const { declarations } of setting)
    for (const [, name] of declarations.matchAll(/: var\((--[\w-]+)/g))
      if (variables.size < variables.add(name).size)
        for (const rule of rules) if (rule.declarations.includes(`${name}:`)) setting.add(rule);
  const names = [...setting].flatMap(({ selector }) => [...selector.matchAll(CLASS)]);
  return new Set(names.map(([, name = ""]) => name.replaceAll("\\", "")));
}

/** Scripts add rules to a sheet without changing its text. */
const countRules = (): number =>
  [...document.styleSheets].reduce((sum, sheet) => sum + (sheet.href ? 0 : sheet.cssRules.length), 0);

/** `digest` stands for the document's style sheets. */
export function classTest(element: Element, property: PaintProperty, digest: number): (name: string) => boolean {
  const sheets = digest + countRules();
  if (known?.sheets !== sheets) known = { sheets, rules: readRules(), classes: new Map() };
  const { rules, classes } = known;
  if (!rules || element.getRootNode() !== document) return () => true;
  const names = classes.get(property) ?? classesFor(rules, property);
  classes.set(property, names);
  return (name) => names.has(name) || /^\d/.test(name);
}
