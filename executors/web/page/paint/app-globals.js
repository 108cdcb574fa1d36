// axe-core announces itself as `window.axe` when it loads. This module is loaded first, and notes what was there.
const own = Object.getOwnPropertyDescriptor(window, "axe");
export function restoreGlobals() {
    if (own)
        Object.defineProperty(window, "axe", own);
    else
        Reflect.deleteProperty(window, "axe");
}
