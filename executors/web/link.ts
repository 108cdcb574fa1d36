import type { Box, Size } from "../../src/core/geometry.js";
import type { StyleRule } from "../../src/core/queries.js";

/** One document: the page itself, or a frame in it. */
export interface FrameLink {
  /** Where its viewport lies in the page's viewport. */
  box: Box;
  /** Calls a function that `page/bundles/<bundle>.ts` offers, loading that bundle first if need be. JSON in and out. */
  call<T>(bundle: string, method: string, argument?: unknown): Promise<T>;
}

/** What code that measures a page needs of a browser, whether that is reached by CDP or by WebDriver. */
export interface PageLink {
  /** The page first, then the frames that show. Handles are unique across them. */
  frames(): Promise<FrameLink[]>;
  /** Lays the page out in a viewport of another size, where the browser can. `back` says that it is the first size again. */
  resize?(size: Size, back?: boolean): Promise<void>;
  /** The rules that apply to an element, then those of each ancestor, strongest first, where the browser can tell. */
  styleRules?(handle: string): Promise<StyleRule[][]>;
  /** The same for pages of one browser, which can share what they have learned of their styles. */
  browser?: object;
}
