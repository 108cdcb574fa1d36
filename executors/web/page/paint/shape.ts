import { parentOf } from "../dom/flat-tree.js";
import { isGenerated, isStableName, TEST_ID_ATTRIBUTES } from "../dom/selector.js";

/** Spacing and sizing utilities change with any edit of the layout, and say nothing of what an element is. */
const INCIDENTAL = /^-?([mp][trblxyse]?|gap|w|h|col|order|z)-|^(odd|even|first|last|clearfix)$/;
const CLASSES_KEPT = 2;
const REACH = 6;

const classesByAttribute = new Map<string, string>();

function classesOf(element: Element): string {
  const attribute = element.getAttribute("class");
  if (!attribute) return "";
  let classes = classesByAttribute.get(attribute);
  if (classes === undefined) {
    classes = [...element.classList]
      .filter((name) => isStableName(name) && !INCIDENTAL.test(name))
      .slice(0, CLASSES_KEPT)
      .map((name) => `.${name.replace(/\d+$/, "")}`)
      .join("");
    classesByAttribute.set(attribute, classes);
  }
  return classes;
}

/** Classes come first, since the rows of a list share them and differ in their ids. */
function markOf(element: Element): string {
  if (!element.hasAttributes()) return "";
  const classes = classesOf(element);
  if (classes) return classes;
  const name = [...TEST_ID_ATTRIBUTES, "id", "name"].map((each) => element.getAttribute(each)).find(Boolean);
  return name && !isGenerated(name) ? `#${name.replace(/\d+/g, "")}` : "";
}

/** An element's tag and classes; for one that has none, after those of the nearest ancestor that has. */
export function shapeOf(element: Element): string {
  const own = markOf(element);
  if (own) return element.localName + own;
  let around = parentOf(element);
  for (let step = 0; around && around !== document.body && step < REACH; step++, around = parentOf(around)) {
    const mark = markOf(around);
    if (mark) return `${around.localName}${mark} ${element.localName}`;
  }
  return element.localName;
}
