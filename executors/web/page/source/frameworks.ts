// Reads what React, Vue and Svelte keep on elements in development.
import type { RenderSite } from "../../../../src/core/source-facts.js";

const MOST_SITES = 12;

/** A fiber, or what React keeps of a server component. */
interface ReactNode {
  type?: unknown;
  name?: string;
  _debugOwner?: ReactNode | null;
  owner?: ReactNode | null;
  _debugStack?: Error | null;
  debugStack?: Error | null;
  _debugSource?: { fileName: string; lineNumber: number; columnNumber?: number } | null;
}

interface VueNode {
  props?: Record<string, unknown> | null;
  /** Set where it is the use of a component. */
  component?: { subTree: VueNode } | null;
  /** The component whose template has it. */
  ctx?: { type: { __file?: string; __name?: string; name?: string }; vnode: VueNode } | null;
}

interface SvelteEntry {
  type: string;
  file: string;
  line: number;
  column: number;
  componentTag?: string;
  parent?: SvelteEntry | null;
}

interface Marked extends Element {
  __vnode?: VueNode;
  __svelte_meta?: { loc: { file: string; line: number; column: number; char?: number }; parent?: SvelteEntry | null };
}

/** A site is read only when it is wanted, since formatting a stack is slow. `key` is the same for one component's. */
export interface LazySite {
  key: unknown;
  read(): RenderSite;
}

function reactSites(element: Element): LazySite[] {
  const property = Object.keys(element).find((key) => key.startsWith("__reactFiber$"));
  const sites: LazySite[] = [];
  let next: ReactNode | null | undefined = property ? Reflect.get(element, property) : undefined;
  while (next && sites.length < MOST_SITES) {
    const node: ReactNode = next;
    next = node._debugOwner ?? node.owner;
    const read = (): RenderSite => {
      const tag = typeof node.type === "string" ? node.type : undefined;
      const [source, error] = [node._debugSource, node._debugStack ?? node.debugStack];
      if (source)
        return { tag, file: source.fileName, line: source.lineNumber, column: (source.columnNumber ?? 1) - 1 };
      return error ? { tag, stack: String(error.stack).split("\n").slice(0, 6).join("\n") } : { library: true };
    };
    sites.push({ key: next?.type ?? next, read });
  }
  return sites;
}

export const attributesOf = (element: Element): Record<string, string> =>
  Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value.slice(0, 500)]));

function vueSites(element: Marked): LazySite[] {
  // Vue writes long runs of static markup as one string, and marks only the element around them.
  let marked: Marked | null = element;
  while (marked && !marked.__vnode) marked = marked.parentElement;
  // After an update, a component's root element may be marked with the use of that component.
  let own = marked?.__vnode;
  while (own?.component) own = own.component.subTree;
  const sites: LazySite[] = [];
  let [tag, attributes] = [element.localName, () => attributesOf(element)];
  for (let owner = own?.ctx; owner && sites.length < MOST_SITES; owner = owner.vnode.ctx) {
    const { __file: file, __name, name } = owner.type;
    const here = { tag, attributes };
    sites.push({
      key: owner.type,
      read: () => (file ? { file, tag: here.tag, attributes: here.attributes() } : { library: true }),
    });
    const props = Object.entries(owner.vnode.props ?? {});
    tag = __name ?? name ?? /([^\\/]+)\.vue$/.exec(file ?? "")?.[1] ?? "";
    attributes = () =>
      Object.fromEntries(props.flatMap(([key, value]) => (typeof value === "string" ? [[key, value]] : [])));
  }
  return sites;
}

function svelteSites({ __svelte_meta: meta, localName }: Marked): LazySite[] {
  if (!meta) return [];
  const { file, line, column, char } = meta.loc;
  // Svelte 4, which also has `char`, counts lines from 0.
  const sites: RenderSite[] = [{ tag: localName, file, line: char === undefined ? line : line + 1, column }];
  for (let entry = meta.parent; entry && sites.length < MOST_SITES; entry = entry.parent) {
    // A snippet is written in one file and rendered inside other components, which then are not its owners.
    if (entry.type === "render") break;
    if (entry.type === "component")
      sites.push({ tag: entry.componentTag, file: entry.file, line: entry.line, column: entry.column });
  }
  return sites.map((site) => ({ key: site.file, read: () => site }));
}

export const sitesOf = (element: Element): LazySite[] =>
  [reactSites, svelteSites, vueSites].reduce<LazySite[]>(
    (found, read) => (found.length > 0 ? found : read(element)),
    [],
  );
