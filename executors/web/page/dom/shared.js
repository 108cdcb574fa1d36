import { NOT_LOADED, RUNTIME_KEY } from "../../protocol.js";
const { stringify } = JSON;
function toJson(value) {
    // Some old libraries give arrays a `toJSON` that encodes them twice.
    const quirk = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
    if (quirk)
        Reflect.deleteProperty(Array.prototype, "toJSON");
    try {
        return stringify(value ?? null);
    }
    finally {
        if (quirk)
            Object.defineProperty(Array.prototype, "toJSON", quirk);
    }
}
const NativePromise = (async () => { })().constructor;
function create() {
    const created = {
        documentId: (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0).toString(36),
        handles: new WeakMap(),
        nodes: new Map(),
        issued: 0,
        closedRoots: new WeakMap(),
        bundles: {},
        call(bundle, method, argument) {
            const methods = created.bundles[bundle];
            if (!methods)
                return NOT_LOADED;
            if (!methods[method])
                throw new Error(`The ${bundle} bundle offers no ${method}.`);
            const result = methods[method](argument);
            return result instanceof NativePromise ? (async () => toJson(await result))() : toJson(result);
        },
    };
    Object.defineProperty(window, Symbol.for(RUNTIME_KEY), { value: created });
    return created;
}
export const shared = Reflect.get(window, Symbol.for(RUNTIME_KEY)) ?? create();
/**
 * Makes functions callable as `frame.call(bundle, method, argument)`. `bundle` is the name of the file in `bundles/`.
 * Each takes one JSON argument, and returns JSON or, as an `async` function, a promise of it.
 */
export function offer(bundle, methods) {
    shared.bundles[bundle] ??= methods;
}
