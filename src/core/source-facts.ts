// What a page knows of the source behind its elements. All of it is the app's word, and is checked against the files.
import type { Finding } from "./finding.js";

/** Where a framework says that an element, or the use of a component, is written. */
export interface RenderSite {
  /** The element's tag, or the component's name where that is known. */
  tag?: string;
  /** React 19: the stack of the call that made it. */
  stack?: string;
  /** React 18, Svelte and Vue: a path on the server's disk. */
  file?: string;
  /** From 1. Vue keeps none. */
  line?: number;
  /** From 0. */
  column?: number;
  /** A plain page: its address. */
  url?: string;
  /** Where there is no line, these tell it from others with its tag. */
  attributes?: Record<string, string>;
  /** The component's own code is not the app's, or says nothing of its source. */
  library?: boolean;
}

export interface StyleSheetSource {
  url?: string;
  /** For a `<style>` element: its text, and the file that Vite made it from. */
  text?: string;
  file?: string;
}

export interface ElementSource {
  /** The element itself, then the use of each component around it, innermost first. */
  sites: RenderSite[];
  text: string;
  /** The style sheets that have the rule that was asked about. */
  sheets: StyleSheetSource[];
  thirdParty?: string;
}

export interface SourceQueries {
  /** Null for a selector that does not mean exactly one element. `rule` is the selector of a style rule. */
  sources: { ask: { elements: { selector: string; rule?: string }[] }; answer: (ElementSource | null)[] };
  /** One site for each component on the page, and the addresses of the page, its scripts and its style sheets. */
  rendered: { ask: object; answer: { sites: RenderSite[]; urls: string[] } };
  /** The addresses that the page's router declares, with `:name` for a parameter. */
  routes: { ask: object; answer: string[] };
}

/** Where a sighting comes from. `key` ties it to the finding that is later made of that sighting. */
export interface Origin extends Pick<Finding, "code" | "thirdParty"> {
  key: string;
}
