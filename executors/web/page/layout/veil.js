// Hides parts for a capture. Animations and highlights change no attribute and no node, so the app sees nothing of it.
import { isText } from "../dom/flat-tree.js";
import { nodeOf, parentOf } from "../runtime.js";
const HIGHLIGHT = "proofwalk-veil";
const NO_INK = "color:transparent;text-shadow:none;text-decoration-color:transparent";
let undo = [];
function hold(element, style) {
    const animation = element.animate([style, style], { duration: 1, fill: "both" });
    animation.pause();
    undo.push(() => animation.cancel());
}
function hideTexts(texts) {
    if (!("highlights" in CSS)) {
        for (const parent of texts.map(parentOf))
            if (parent)
                hold(parent, { color: "transparent", textShadow: "none" });
        return;
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`::highlight(${HIGHLIGHT}){${NO_INK}}`);
    for (const root of new Set([document, ...texts.map((text) => text.getRootNode())])) {
        root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
        undo.push(() => {
            root.adoptedStyleSheets = root.adoptedStyleSheets.filter((adopted) => adopted !== sheet);
        });
    }
    const ranges = texts.map((text) => new StaticRange({ startContainer: text, startOffset: 0, endContainer: text, endOffset: text.length }));
    CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
    undo.push(() => CSS.highlights.delete(HIGHLIGHT));
}
/** Hides those of the parts that are in this document, and shows again what was hidden before. */
export function veil(handles) {
    for (const step of undo)
        step();
    undo = [];
    const nodes = handles.flatMap((handle) => nodeOf(handle) ?? []);
    const texts = nodes.filter(isText);
    if (texts.length > 0)
        hideTexts(texts);
    for (const node of nodes)
        if (!isText(node))
            hold(node, { opacity: 0 });
}
