import { textOf } from "../dom/name.js";
import { elementOf, nameOf, nodeOf, roleOf, selectorOf } from "../runtime.js";
import { boxAround } from "./boxes.js";
/** Long enough that a secret in the part that is shown arrives whole, and so can be redacted. */
const MAX_TEXT = 2000;
export function describePart({ handle, origin }) {
    const [node, element] = [nodeOf(handle), elementOf(handle)];
    const box = node && boxAround(node, origin);
    if (!element || !box)
        return null;
    const role = roleOf(element);
    const text = node !== element || element.getElementsByTagName("*").length < 200 ? textOf(element) : "";
    return {
        role: role === "generic" && node !== element ? "text" : role,
        name: nameOf(element, role).slice(0, MAX_TEXT),
        text: text.slice(0, MAX_TEXT),
        selector: selectorOf(element),
        box,
    };
}
