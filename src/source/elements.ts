// The line at which an element is written: the app's own use of a shared component, not the component's inside.
import type { ElementSource, RenderSite } from "../core/source-facts.js";
import { isLibraryPath } from "./project-files.js";
import { framesOf, type Position, type Resolved, type SourceMaps } from "./source-maps.js";
import { findInTemplate, withoutSpaces } from "./templates.js";

/** An element with more text is a container, whose faults are its own. */
const LONGEST_LABEL = 120;
/** A spread of the component's own props. One such as a form library's `{...field}` is the app's own use. */
const FORWARDS_CONTENT =
  /\{\s*\.\.\.[\w$.]*(?:[pP]rops|rest|others?|attrs|attributes)\s*\}|\bchildren\b|<slot\b|\$attrs/;
/** A tag that is chosen at run time, as `<Comp>` is in many a shared button. */
const CHOSEN_TAG = /^<([A-Z]|svelte:element)/;
const FORWARDS_PRESS = /onclick=\{(props\.)?on\w+\}|\{onclick\}|on:click(?![=|\w])|\bemit\(/i;

function positionAt(file: string, text: string, offset: number | undefined): Position | undefined {
  if (offset === undefined) return undefined;
  const lines = text.slice(0, offset).split("\n");
  return { file, line: lines.length, column: lines.at(-1)?.length ?? 0 };
}

/** React 18 and Svelte state a line, which is believed if the tag is there. */
async function statedPosition(site: RenderSite, file: string, maps: SourceMaps): Promise<Position | undefined> {
  const { tag = "", line = 1, column = 0 } = site;
  const lines = maps.files.text(file).split("\n");
  const opensAt = (text = ""): boolean => text.startsWith(`<${tag}`, column) || CHOSEN_TAG.test(text.slice(column));
  // Some versions of Vite's React plugin count the lines of a preamble too. Its source map does not.
  const served = /\.[jt]sx$/.test(file) ? await maps.loadProjectFile(file) : undefined;
  const stated = served?.text.search(new RegExp(`lineNumber: ${line},\\s*columnNumber: ${column + 1}\\b`)) ?? -1;
  const generated = served && stated >= 0 ? positionAt(file, served.text, stated) : undefined;
  const mapped = generated && served?.map && maps.original(served.map, generated);
  if (typeof mapped === "object" && mapped.file === file && opensAt(lines[mapped.line - 1]))
    return { ...mapped, column };
  return opensAt(lines[line - 1]) ? { file, line, column } : undefined;
}

/** The file of a site, which needs no match of its tag. */
export async function fileOfSite(site: RenderSite, maps: SourceMaps): Promise<string | undefined> {
  if (site.file) return maps.files.named(site.file);
  const resolved = await resolveSite(site, "", maps);
  return typeof resolved === "object" ? resolved.file : undefined;
}

async function resolveSite(site: RenderSite, text: string, maps: SourceMaps): Promise<Resolved> {
  if (site.library || isLibraryPath(site.file ?? "")) return "library";
  if (site.stack) {
    // The first frame is React's own function for making an element.
    const [, caller] = framesOf(site.stack);
    return caller && maps.resolve(caller);
  }
  const page = site.url ? await maps.load(site.url) : undefined;
  const file = site.url ? page && maps.fileOf(site.url, page.text) : maps.files.named(site.file ?? "");
  if (!file) return undefined;
  if (site.line) return statedPosition(site, file, maps);
  const source = maps.files.text(file);
  return positionAt(file, source, findInTemplate(source, site, text));
}

/** The markup from a tag to its end tag. A `>` in braces or quotes does not end the opening tag. */
function markupAt({ file, line, column }: Position, maps: SourceMaps): string {
  const lines = maps.files.text(file).split("\n");
  const rest = lines.slice(line - 1, line + 60).join("\n");
  const text = rest.slice(Math.max(0, rest.lastIndexOf("<", column)));
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|[{}>]/g)) {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (token !== ">" || depth > 0) continue;
    const end = text[index - 1] === "/" ? index : text.indexOf(`</${/^<([\w.:-]*)/.exec(text)?.[1]}`, index);
    return text.slice(0, Math.max(index, end) + 1);
  }
  return text;
}

export async function elementPosition({ sites, text }: ElementSource, maps: SourceMaps): Promise<Position | undefined> {
  const resolved = await Promise.all(sites.map((site) => resolveSite(site, text, maps)));
  const chain = resolved.filter((each) => each !== "library");
  const label = withoutSpaces(text);
  const spellsLabel = (at: Position): boolean => label !== "" && withoutSpaces(markupAt(at, maps)).includes(label);
  for (const [index, at] of chain.entries()) {
    if (!at || index === chain.length - 1 || label.length > LONGEST_LABEL || spellsLabel(at)) return at;
    const [markup, user] = [markupAt(at, maps), chain[index + 1]];
    const isShared =
      FORWARDS_CONTENT.test(markup) || (label === "" && FORWARDS_PRESS.test(markup)) || (user && spellsLabel(user));
    if (!isShared) return at;
  }
  return undefined;
}
