// The handle of a part may name one aspect of a node. Whatever does not hide it takes the node itself.

import { splitAspect } from "../../../../src/core/layout-facts.js";
import { elementOf, nodeOf } from "../dom/handles.js";

export const nodeOfPart = (handle: string): Node | undefined => nodeOf(splitAspect(handle)[0]);
export const elementOfPart = (handle: string): Element | undefined => elementOf(splitAspect(handle)[0]);
