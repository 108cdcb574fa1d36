// Notices whatever could make the document read differently, so that an unchanged one need not be read again.
import { parentOf } from "../dom/flat-tree.js";
import { shared } from "../dom/shared.js";
import { onSwitch } from "./cause.js";
import { listen, patch, spy } from "./patch.js";
const clean = () => ({ any: false, everywhere: false, restyled: new WeakSet(), holding: new WeakSet() });
let dirt = clean();
let report = (_change) => { };
const watched = new WeakSet();
const observer = new MutationObserver((records) => records.forEach(note));
function soil(node) {
    dirt.any = true;
    for (let at = node; at && !dirt.holding.has(at); at = parentOf(at))
        dirt.holding.add(at);
}
export function soilAll() {
    dirt.any = dirt.everywhere = true;
}
function note(change) {
    soil(change.target);
    if (change.type === "attributes")
        dirt.restyled.add(change.target);
    if (change.target instanceof HTMLStyleElement || change.target.parentNode instanceof HTMLStyleElement)
        soilAll();
    report(change);
}
export const flushChanges = () => observer.takeRecords().forEach(note);
export function onChange(callback) {
    report = callback;
}
export function isDirty() {
    flushChanges();
    return dirt.any;
}
export function takeDirt() {
    flushChanges();
    const taken = dirt;
    dirt = clean();
    return taken;
}
const SIGNS = "input change reset scroll focusin focusout pointerover pointerout pointerup toggle load error slotchange " +
    "transitionend transitioncancel animationstart animationend";
function noteEvent(event) {
    const [target] = event.composedPath();
    if (target instanceof HTMLLinkElement)
        soilAll();
    soil(target instanceof Node ? target : document);
}
/** May be called again: `document.open()` drops every listener. */
export function watchRoot(root) {
    if (root === document || !watched.has(root))
        listen(root, SIGNS, noteEvent);
    if (watched.has(root))
        return;
    watched.add(root);
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
}
function watchValues(prototype, names) {
    for (const name of names.split(" ")) {
        patch(prototype, name, (proceed, target) => {
            const before = Reflect.get(target, name);
            proceed();
            if (Reflect.get(target, name) !== before)
                note({ type: "value", target });
        });
    }
}
export function watchChanges() {
    onSwitch(flushChanges);
    // The parser's own additions are of no interest, and watching them slows a long page.
    listen(document, "readystatechange", () => watchRoot(document));
    listen(window, "resize hashchange", soilAll);
    listen(document.fonts, "loadingdone", soilAll);
    patch(Element.prototype, "attachShadow", (proceed, host) => {
        const root = proceed();
        if (root.mode === "closed")
            shared.closedRoots.set(host, root);
        watchRoot(root);
        soil(host);
        return root;
    });
    watchValues(HTMLInputElement.prototype, "value checked indeterminate valueAsNumber");
    watchValues(HTMLTextAreaElement.prototype, "value");
    watchValues(HTMLSelectElement.prototype, "value selectedIndex");
    watchValues(HTMLOptionElement.prototype, "selected");
    spy(HTMLInputElement.prototype, "setCustomValidity setRangeText stepUp stepDown", soil);
    spy(CSSStyleSheet.prototype, "insertRule deleteRule replace replaceSync", soilAll);
    spy(StyleSheet.prototype, "disabled", soilAll);
    spy(Document.prototype, "adoptedStyleSheets", soilAll);
    spy(ShadowRoot.prototype, "adoptedStyleSheets", soilAll);
}
