/** The browser's own timers, taken before the app or proofwalk could replace them. */
export const native = {
    setTimeout: window.setTimeout.bind(window),
    requestAnimationFrame: window.requestAnimationFrame.bind(window),
    now: performance.now.bind(performance),
    listen: EventTarget.prototype.addEventListener,
};
function wrap(original, around) {
    // A proxy keeps the name, the length and the "native code" text that libraries test for.
    return new Proxy(original, {
        apply: (target, self, args) => around((given = args) => Reflect.apply(target, self, given), self, args),
    });
}
/** Puts `around` between the app and a method or setter, where the browser has it. */
export function patch(owner, name, around) {
    const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!descriptor?.configurable)
        return;
    if (descriptor.set)
        descriptor.set = wrap(descriptor.set, around);
    else if (typeof descriptor.value === "function")
        descriptor.value = wrap(descriptor.value, around);
    Object.defineProperty(owner, name, descriptor);
}
/** Calls `notice` ahead of each call of these methods or setters. */
export function spy(owner, names, notice) {
    for (const name of names.split(" ")) {
        patch(owner, name, (proceed, self, args) => {
            notice(self, args);
            return proceed();
        });
    }
}
/** Calls `notice` with each new instance of a global class. */
export function spyOnNew(name, notice) {
    const original = Reflect.get(window, name);
    if (typeof original !== "function")
        return;
    const construct = (target, args, newTarget) => {
        const made = Reflect.construct(target, args, newTarget);
        notice(made);
        return made;
    };
    Reflect.set(window, name, new Proxy(original, { construct }));
}
/** Hears events ahead of the app's own listeners, and is not counted among them. */
export function listen(target, types, listener, passive = true) {
    for (const type of types.split(" "))
        native.listen.call(target, type, listener, { capture: true, passive });
}
/** Resolves once a frame has been drawn, or soon where the browser draws none. */
export async function nextFrame() {
    await new Promise((drawn) => {
        native.requestAnimationFrame(() => native.setTimeout(drawn));
        native.setTimeout(drawn, 100);
    });
}
