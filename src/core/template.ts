// The texts of a step are templates: `{{NAME}}` names a variable, and `{{'{{'}}` stands for two literal braces.

const LITERAL_BRACES = "{{'{{'}}";
const PLACEHOLDER = /\{\{'\{\{'\}\}|\{\{([A-Za-z_]\w*)(?::-(.*?))?\}\}/gs;

interface Reference {
  name: string;
  fallback?: string;
}

/** A template that reads as this very text. Text from an app goes through it on its way into a step. */
export const literalText = (text: string): string => text.replaceAll("{{", LITERAL_BRACES);

/** The text of a template. A reference that `valueFor` gives nothing for stays as it is written. */
export function fillIn(template: string, valueFor: (reference: Reference) => string | undefined = () => undefined) {
  return template.replace(PLACEHOLDER, (whole, name: string | undefined, fallback: string | undefined) =>
    name ? (valueFor({ name, fallback }) ?? whole) : "{{",
  );
}

/** A template as its plain texts and its references, in order. A name that is no `variable` stays text. */
export function partsOf(template: string, variable = (_name: string) => true): (string | Reference)[] {
  const parts: (string | Reference)[] = [];
  let from = 0;
  for (const { 0: whole, 1: name, 2: fallback, index } of template.matchAll(PLACEHOLDER)) {
    if (!name || !variable(name)) continue;
    parts.push(fillIn(template.slice(from, index)), { name, fallback });
    from = index + whole.length;
  }
  return [...parts, fillIn(template.slice(from))].filter(Boolean);
}

/** The variables that a template names. */
export const namesIn = (template: string): string[] =>
  partsOf(template).flatMap((part) => (typeof part === "string" ? [] : part.name));

/** Makes a template of a text in which only the references to these variables are meant as such. */
export function literalExcept(text: string, names: ReadonlySet<string>): string {
  return text.replace(/\{\{(?:([A-Za-z_]\w*)(?::-.*?)?\}\})?/gs, (whole, name = "") =>
    names.has(name) ? whole : literalText(whole),
  );
}

export function stringsIn(data: unknown, found: string[] = []): string[] {
  if (typeof data === "string") found.push(data);
  else if (typeof data === "object" && data !== null && !ArrayBuffer.isView(data))
    for (const item of Object.values(data)) stringsIn(item, found);
  return found;
}

/** Every variable that is named anywhere in plain data. */
export const variablesIn = (data: unknown): string[] => [...new Set(stringsIn(data).flatMap(namesIn))];

/** A copy of plain data with each string passed through `change`, which is also told the key that it is under. */
export function mapStrings<T>(data: T, change: (text: string, key?: string) => string): T {
  const visit = (value: unknown, key?: string): unknown => {
    if (typeof value === "string") return change(value, key);
    if (Array.isArray(value)) return value.map((item) => visit(item));
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  return visit(data) as T;
}
