// What every page bundle builds on. Each bundle holds its own copy of this code, and all share one state a document.
export { childrenOf, elementAt, elementsAt, isWithin, parentOf, shadowOf } from "./dom/flat-tree.js";
export { elementOf, handleOf, nodeOf } from "./dom/handles.js";
export { nameOf } from "./dom/name.js";
export { roleOf } from "./dom/role.js";
export { selectorOf } from "./dom/selector.js";
export { offer } from "./dom/shared.js";
