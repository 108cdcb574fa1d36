import { shorten } from "../../../../src/core/text.js";
import { allRoots, childrenOf, closest, elementAt, isElement, isText, parentOf, shadowOf } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { nameOf, textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { PIERCE, selectorOf } from "../dom/selector.js";
import { isControl } from "./clickable.js";
import { pageClips, visibilityIn } from "./clip.js";
import { toNode } from "./entry.js";
import { factsOf, isSecure, isTextField, valueOfField } from "./facts.js";
import { currentScan } from "./read.js";
import { rectOf, textRects, toBox } from "./view.js";
const MAX_MATCHES = 1000;
/** Elements as the tree lists them, or would. */
function nodesFor(elements) {
    const listed = new Map(currentScan().entries.map((entry) => [entry.dom, entry]));
    return elements.map((element) => {
        const entry = listed.get(element);
        if (entry)
            return toNode(entry);
        const role = roleOf(element);
        const facts = factsOf(element, role, nameOf(element, role), isControl(element, role));
        const text = (facts.value === undefined && shorten(textOf(element), 300)) || undefined;
        const holder = closest(element, (at) => listed.has(at));
        const box = rectOf(element);
        const drawn = getComputedStyle(element).visibility === "visible";
        const visibility = drawn ? visibilityIn(pageClips().flow, box) : "hidden";
        return { ...facts, text, parent: holder && listed.get(holder)?.facts.handle, box, visibility };
    });
}
function byCss(selector) {
    const [first = "", ...inner] = selector.split(PIERCE.trim());
    let found = allRoots().flatMap((root) => [...root.querySelectorAll(first)]);
    for (const part of inner)
        found = found.flatMap((host) => [...(shadowOf(host)?.querySelectorAll(part) ?? [])]);
    return found;
}
function byXPath(path) {
    const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
    return [...new Set(nodes.flatMap((node) => (isElement(node) ? node : (parentOf(node) ?? []))))];
}
/** Null for a selector that the browser cannot parse. */
export function select({ by, selector }) {
    let found;
    try {
        found = by === "css" ? byCss(selector) : byXPath(selector);
    }
    catch {
        return null;
    }
    return nodesFor(found.slice(0, MAX_MATCHES));
}
/** The element on top, then its listed ancestors. A label stands for its control. */
export function hit({ x, y }) {
    const top = elementAt(x, y);
    if (!top)
        return [];
    const listed = new Set(currentScan().entries.map(({ dom }) => dom));
    const chain = new Set([top]);
    for (let at = top; at; at = parentOf(at)) {
        const element = at instanceof HTMLLabelElement && at.control ? at.control : at;
        if (listed.has(element))
            chain.add(element);
    }
    return nodesFor([...chain]);
}
export const selectors = (handles) => handles.map(elementOf).map((element) => (element ? selectorOf(element) : ""));
function textNodes() {
    const found = [];
    const stack = [document];
    for (let node = stack.pop(); node; node = stack.pop()) {
        if (isText(node))
            found.push(node);
        else if (!/^(SCRIPT|STYLE)$/.test(node.nodeName))
            for (const child of childrenOf(node).reverse())
                stack.push(child);
    }
    return found;
}
/** Text may be split over several nodes, and drawn in another case, so all of it is searched as one. */
export function textBoxes(texts) {
    const wanted = texts.filter((text) => text.trim());
    if (wanted.length === 0)
        return [];
    const escaped = wanted.map((text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+"));
    const pattern = new RegExp(escaped.sort((a, b) => b.length - a.length).join("|"), "gi");
    const nodes = textNodes();
    const boxes = [];
    const range = document.createRange();
    let [index, start] = [0, 0];
    for (const match of nodes
        .map(({ data }) => data)
        .join("")
        .matchAll(pattern)) {
        const end = match.index + match[0].length;
        for (let node = nodes[index]; node; node = nodes[++index]) {
            if (start + node.length > match.index && textRects(node).length > 0) {
                range.setStart(node, Math.max(0, match.index - start));
                range.setEnd(node, Math.min(node.length, end - start));
                boxes.push(...[...range.getClientRects()].map(toBox));
            }
            if (start + node.length >= end)
                break;
            start += node.length;
        }
    }
    for (const field of fields()) {
        const revealed = isTextField(field) && field.type !== "password" ? field.value : valueOfField(field);
        const caption = field.matches("[type=button],[type=submit]") ? field.getAttribute("value") : "";
        if (`${revealed || field.getAttribute("placeholder") || caption || ""}`.match(pattern))
            boxes.push(rectOf(field));
    }
    return boxes.filter((box) => box.width > 0 && box.height > 0);
}
const fields = () => allRoots().flatMap((root) => [...root.querySelectorAll("input, textarea, select")]);
export function secureValues() {
    const listed = currentScan().entries.flatMap(({ dom, facts }) => (facts.secure ? [dom] : []));
    const all = new Set([...listed, ...document.getElementsByTagName("input")]);
    return [...all].flatMap((field) => (isSecure(field) && field.value) || []);
}
export function source() {
    const doctype = document.doctype ? `${new XMLSerializer().serializeToString(document.doctype)}\n` : "";
    return doctype + (document.documentElement?.outerHTML ?? "");
}
const INSPECTED = "display position z-index box-sizing width height margin padding border overflow color background-color " +
    "font-family font-size font-weight line-height white-space text-overflow opacity transform flex gap";
export function inspect(handle) {
    const element = elementOf(handle);
    if (!element)
        return null;
    const style = getComputedStyle(element);
    const parent = parentOf(element);
    return {
        selector: selectorOf(element),
        box: rectOf(element),
        parent: parent && { selector: selectorOf(parent), box: rectOf(parent) },
        computed: Object.fromEntries(INSPECTED.split(" ").map((name) => [name, style.getPropertyValue(name)])),
    };
}
