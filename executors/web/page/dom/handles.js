import { parentOf } from "./flat-tree.js";
import { shared } from "./shared.js";
/** The node's name for as long as it lives. No other node, in any document, is ever given it. */
export function handleOf(node) {
    let handle = shared.handles.get(node);
    if (handle === undefined) {
        handle = `${shared.documentId}.${(++shared.issued).toString(36)}`;
        shared.handles.set(node, handle);
    }
    shared.nodes.set(handle, node);
    return handle;
}
/** An element, or the first text node of a run of text. Undefined once it has left the document. */
export function nodeOf(handle) {
    const node = shared.nodes.get(handle);
    return node?.isConnected ? node : undefined;
}
/** For a run of text, the element around it. Undefined once it has left the document. */
export function elementOf(handle) {
    const node = nodeOf(handle);
    return node && (node.nodeType === Node.ELEMENT_NODE ? node : parentOf(node));
}
/** Lets go of nodes that have left the document. One that comes back gets its old handle again. */
export function forgetDetached() {
    for (const [handle, node] of shared.nodes)
        if (!node.isConnected)
            shared.nodes.delete(handle);
}
