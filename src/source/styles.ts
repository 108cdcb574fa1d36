// The line of the declaration that a finding's cause names.
import postcss, { type ChildNode, type Declaration } from "postcss";
import type { Sighting } from "../core/finding.js";
import type { StyleSheetSource } from "../core/source-facts.js";
import { isLibraryPath } from "./project-files.js";
import type { Position, SourceMaps } from "./source-maps.js";

interface StyleCause {
  selector: string;
  property: string;
  value: string;
  /** The style sheet's address, where it has one. */
  url?: string;
}

export function styleCause({ cause }: Pick<Sighting, "cause">): StyleCause | undefined {
  const [, selectors, property = "", value = ""] = /^(.+?) \{ ([\w-]+): ([^;}]*)/.exec(cause?.rule ?? "") ?? [];
  if (!selectors || selectors === "style attribute") return undefined;
  const [selector = ""] = postcss.list.comma(selectors);
  return { selector, property, value, url: cause?.source?.replace(/(:\d+){1,2}$/, "") };
}

const compact = (text: string): string => text.replace(/[\s"']|!important/g, "").toLowerCase();

/** A selector as it was before Vue, Svelte or Vite's CSS modules tied it to one component. */
const unscoped = (selector: string): string =>
  selector
    .replace(/\[data-(v|astro-cid)-[^\]]*\]|:where\(\.(svelte|s)-[\w-]+\)|\.svelte-\w+|\.s-[\w-]{12}\b/g, "")
    .replace(/\._([\w-]+)_[\da-z]{4,6}_\d+/g, ".$1");

/** Leaves only the `<style>` elements of a component or a page, each on its own lines. */
const stylesOnly = (markup: string): string =>
  markup.replace(/(^|<\/style>).*?(<style\b[^>]*>|$)/gs, (outside) => outside.replace(/[^\n]/g, " "));

const REMEMBERED_SHEETS = 8;
const indexes = new Map<string, Map<string, ChildNode[]>>();

/** For each selector of a sheet, what stands in the rules that have it. Empty for a sheet that cannot be parsed. */
function indexOf(css: string): Map<string, ChildNode[]> {
  const known = indexes.get(css);
  if (known) return known;
  const index = new Map<string, ChildNode[]>();
  if (indexes.size === REMEMBERED_SHEETS) indexes.clear();
  indexes.set(css, index);
  try {
    postcss.parse(css, { map: false }).walkRules(({ selectors, nodes }) => {
      for (const selector of new Set(selectors.map(compact)))
        index.set(selector, (index.get(selector) ?? []).concat(nodes));
    });
  } catch {
    index.clear();
  }
  return index;
}

type LineAndColumn = Omit<Position, "file">;

const startOf = (node?: ChildNode | Declaration["parent"]): LineAndColumn[] =>
  node?.source?.start ? [{ line: node.source.start.line, column: node.source.start.column - 1 }] : [];

const contentsOf = (css: string, selector: string): ChildNode[] => indexOf(css).get(compact(selector)) ?? [];

const declarationsOf = (css: string, selector: string, property: string): Declaration[] =>
  contentsOf(css, selector).filter((node): node is Declaration => node.type === "decl" && node.prop === property);

/** A long value is cut short in a finding. */
const hasValue = ({ value }: Declaration, cause: StyleCause): boolean =>
  cause.value.includes("…")
    ? compact(value).startsWith(compact(cause.value).replace("…", ""))
    : compact(value) === compact(cause.value);

const only = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** A preprocessor may have rewritten the value, so in a source file it only decides between several. */
function inFile(file: string | undefined, cause: StyleCause, { files }: SourceMaps): Position | undefined {
  if (!file) return undefined;
  const css = /\.(vue|svelte|astro|html?)$/.test(file) ? stylesOnly(files.text(file)) : files.text(file);
  const found = declarationsOf(css, unscoped(cause.selector), cause.property);
  // Tailwind's `@apply` stands for the declarations that it becomes.
  const applied = contentsOf(css, unscoped(cause.selector)).filter((node) => "name" in node && node.name === "apply");
  const [at] = startOf(
    found.length === 0 ? only(applied) : (only(found) ?? only(found.filter((each) => hasValue(each, cause)))),
  );
  return at && { file, ...at };
}

async function inSheet(sheet: StyleSheetSource, cause: StyleCause, maps: SourceMaps): Promise<Position | undefined> {
  const { url = "", file, text } = sheet;
  if (isLibraryPath(file ?? url)) return undefined;
  const served = text === undefined ? await maps.load(url) : { text, map: await maps.mapOf(text, url) };
  if (!served) return undefined;
  const { map } = served;
  // A large sheet is parsed only if it can lead somewhere.
  const leadsHere = map?.resolvedSources.some((source) => !isLibraryPath(source) && maps.files.hasName(source));
  if (!leadsHere && text === undefined) return inFile(maps.fileOf(url, served.text), cause, maps);
  const declaration = only(
    declarationsOf(served.text, cause.selector, cause.property).filter((each) => hasValue(each, cause)),
  );
  if (!declaration) return undefined;
  const places = [...startOf(declaration), ...startOf(declaration.parent)];
  const mapped = map && places.map((place) => maps.original(map, place)).find(Boolean);
  if (typeof mapped === "object") {
    // Some maps lead to the rule, not to the declaration. A utility class leads to the line that imports them all.
    const lines = maps.files.text(mapped.file).split("\n");
    const block =
      lines
        .slice(mapped.line - 1)
        .join("\n")
        .split("}")[0] ?? "";
    const within = block.search(new RegExp(`(?<![\\w-])${cause.property}\\s*:|@apply\\b`));
    const isImport = /^\s*@(import|tailwind|use)\b/.test(block);
    const line = mapped.line + block.slice(0, within).split("\n").length - 1;
    return within < 0 || isImport ? undefined : { ...mapped, line };
  }
  if (file) return inFile(maps.files.named(file), cause, maps);
  const whole = await maps.load(url);
  return inFile(whole && maps.fileOf(url, whole.text), cause, maps);
}

/** `inline` are the page's `<style>` elements that have the rule's selector. */
export async function stylePosition(
  cause: StyleCause,
  inline: StyleSheetSource[],
  maps: SourceMaps,
): Promise<Position | undefined> {
  const linked = cause.url && /^http[^?#]*\.s?css([?#]|$)/.test(cause.url);
  const sheets = linked ? [{ url: cause.url }] : inline;
  const found = (await Promise.all(sheets.map((sheet) => inSheet(sheet, cause, maps)))).flatMap((at) => at ?? []);
  return new Set(found.map(({ file, line }) => `${file}:${line}`)).size === 1 ? found[0] : undefined;
}
