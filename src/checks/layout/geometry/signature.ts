import { type Item, lineage } from "./layout.js";

/** A number in a name is more often that of a row or a record than a part of the name. */
const step = ({ tag, label = "" }: Item): string => tag + label.replace(/^#[^.]+/, (id) => id.replace(/\d+/g, ""));

/**
 * What kind of thing an item is, in the terms of its style rules: the same for each row of a list, on every screen and
 * in every run. It is the item's own tag and names, after those of its nearest named ancestor.
 */
export function signature(item: Item): string {
  const [own = item, ...above] = lineage(item).filter(({ tag }) => tag !== "#text");
  const named = above.find(({ label, tag }) => label && tag !== "body" && tag !== "html");
  const context = own.label?.startsWith("#") ? undefined : (named ?? above[0]);
  return context ? `${step(context)} ${step(own)}` : step(own);
}

/** The same for each use of a component, wherever it stands: by its classes alone, where it has several. */
export function component(item: Item): string {
  const classes = item.label?.replace(/^#[^.]+/, "") ?? "";
  return classes.lastIndexOf(".") > 0 ? item.tag + classes : signature(item);
}
