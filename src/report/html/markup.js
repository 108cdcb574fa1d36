import { printable } from "../../core/text.js";
/** HTML that is safe as it stands. Only `html` and `trusted` make it. */
export class Markup {
    source;
    constructor(source) {
        this.source = source;
    }
}
function render(part) {
    if (part instanceof Markup)
        return part.source;
    if (Array.isArray(part))
        return part.map(render).join("");
    if (part === false || part === undefined)
        return "";
    return printable(String(part)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
/** A template in which every string is escaped. */
export const html = (strings, ...parts) => new Markup(strings.map((text, index) => text + render(parts[index])).join(""));
/** For our own style sheet, never for text from a run. */
export const trusted = (source) => new Markup(source);
/** A sentence with its quotations set as code, which tells the app's words from ours. */
export const sentence = (text) => html `${text.split(/("(?:[^"\\]|\\.)*")/).map((part, index) => (index % 2 === 1 ? html `<code>${part}</code>` : part))}`;
export const facts = (rows) => html `<dl>${rows.map(([name, value]) => (value ? html `<div><dt>${name}</dt><dd>${value}</dd></div>` : false))}</dl>`;
