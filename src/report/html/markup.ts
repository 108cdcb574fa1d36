import { printable } from "../../core/text.js";

/** HTML that is safe as it stands. Only `html` and `trusted` make it. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  if (part === false || part === undefined) return "";
  return printable(String(part)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template in which every string is escaped. */
export const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((text, index) => text + render(parts[index])).join(""));

/** For our own style sheet and script, never for text from a run. */
export const trusted = (source: string): Markup => new Markup(source);

/** A sentence with its quotations set as code, which tells the app's words from ours. */
export const sentence = (text: string): Markup =>
  html`${text.split(/("(?:[^"\\]|\\.)*")/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;

export const facts = (rows: [name: string, value: Part][]): Markup =>
  html`<dl>${rows.map(([name, value]) => (value ? html`<div><dt>${name}</dt><dd>${value}</dd></div>` : false))}</dl>`;

/** Text that is safe as an id, a class or part of a style rule. */
export const slug = (text: string): string => text.replace(/[^\w-]/g, "");
