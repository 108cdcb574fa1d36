// How Node reaches the code inside a page. Both sides import this file, so it uses neither Node nor the DOM.

/** The page's runtime is `window[Symbol.for(RUNTIME_KEY)]`, where the app's own code will not meet it. */
export const RUNTIME_KEY = "proofwalk.runtime";

/** The answer, in place of JSON, when the bundle has yet to be loaded into the document. */
export const NOT_LOADED = "not loaded";

export const RUNTIME = `window[Symbol.for("${RUNTIME_KEY}")]`;

/** An expression that gives JSON text, a promise of it, or NOT_LOADED. */
export function callExpression(bundle: string, method: string, argument: unknown): string {
  const parts = [bundle, method].map((part) => JSON.stringify(part));
  return `${RUNTIME}?.call(${parts.join()},${JSON.stringify(argument)}) ?? "${NOT_LOADED}"`;
}

/** The id of the document that a handle belongs to. */
export const documentOf = (handle: string): string => handle.slice(0, handle.indexOf("."));

/** An address without the values of its query that have digits in them, such as cursors, and without Socket.IO's time stamp. */
export function addressPattern(url: string): string {
  const { origin, pathname, searchParams } = new URL(url);
  const query = [...searchParams].map(([name, value]) =>
    /\d/.test(value) || name === "t" ? name : `${name}=${value}`,
  );
  return `${origin}${pathname}?${query.join("&")}`;
}

/** The global on which a page offers values to `state get app` and `state set app`. */
export const APP_STATE_GLOBAL = "__proofwalk";

/** Past these, a document is read in part, and the observation says so. */
export const LIMITS = { nodes: 60_000, depth: 400, text: 4000, frames: 40 } as const;
