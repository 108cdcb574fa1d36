import { NOT_LOADED, RUNTIME_KEY } from "../../protocol.js";

type PageMethod = (argument: never) => unknown;

interface PageRuntime {
  /** Starts every handle of this document, so that no other document's handle can mean one of its nodes. */
  documentId: string;
  handles: WeakMap<Node, string>;
  nodes: Map<string, Node>;
  issued: number;
  closedRoots: WeakMap<Element, ShadowRoot>;
  /** The app's listeners on each target, by the type of event. */
  listeners: WeakMap<object, Map<string, Set<unknown>>>;
  bundles: Record<string, Record<string, PageMethod>>;
  /** Answers with JSON text, which crosses a protocol much faster than a deep object does. */
  call(bundle: string, method: string, argument: unknown): string | Promise<string>;
}

const { stringify } = JSON;

function toJson(value: unknown): string {
  // Some old libraries give arrays a `toJSON` that encodes them twice.
  const quirk = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
  if (quirk) Reflect.deleteProperty(Array.prototype, "toJSON");
  try {
    return stringify(value ?? null);
  } finally {
    if (quirk) Object.defineProperty(Array.prototype, "toJSON", quirk);
  }
}

const NativePromise = (async () => {})().constructor as PromiseConstructor;

function create(): PageRuntime {
  const created: PageRuntime = {
    documentId: (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0).toString(36),
    handles: new WeakMap(),
    nodes: new Map(),
    issued: 0,
    closedRoots: new WeakMap(),
    listeners: new WeakMap(),
    bundles: {},
    call(bundle, method, argument) {
      const methods = created.bundles[bundle];
      if (!methods) return NOT_LOADED;
      if (!methods[method]) throw new Error(`The ${bundle} bundle offers no ${method}.`);
      const result = methods[method](argument as never);
      return result instanceof NativePromise ? (async () => toJson(await result))() : toJson(result);
    },
  };
  Object.defineProperty(window, Symbol.for(RUNTIME_KEY), { value: created });
  return created;
}

export const shared: PageRuntime = Reflect.get(window, Symbol.for(RUNTIME_KEY)) ?? create();

/**
 * Makes functions callable as `frame.call(bundle, method, argument)`. `bundle` is the name of the file in `bundles/`.
 * Each takes one JSON argument, and returns JSON or, as an `async` function, a promise of it.
 */
export function offer(bundle: string, methods: Record<string, PageMethod>): void {
  shared.bundles[bundle] ??= methods;
}
