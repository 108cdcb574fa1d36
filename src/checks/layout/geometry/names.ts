// What an author calls an element. A name says what the element is by its last word: `date-picker` is a picker, and
// `picker-label` is a label.
import { PARTS } from "../../../heuristics/layout-words.js";
import type { Item } from "./layout.js";

/** These speak of another element, or of what this one is not. A colon marks a utility for some other state. */
const NOT_ITSELF = /^(has|with|no|not|non)-|:/;
/** The hash of a CSS module, a BEM modifier, or a number. */
const SUFFIX = /(?<=[A-Za-z]_[A-Za-z]+)__[\w-]{5}$|[-_]+[a-z]*\d[\w-]*$/i;

function spellings(name: string): string[] {
  const plain = name.replace(SUFFIX, "").replace(/([a-z])([A-Z])/g, "$1-$2");
  // Both the block and the modifier of `panel--loading` say what it is.
  return plain.split("--").map((part) => part.toLowerCase().replace(/_+/g, "-"));
}

/** A test for whether an item's class, id or role is one of these nouns, or starts with one of these `libraries`. */
export function namedAs(nouns: string, libraries?: string): (item: Pick<Item, "words">) => boolean {
  const mention = new RegExp(`${nouns.replace(/\\w\*|\(\?<!.*?\)/g, "").replace(/-\??/g, "[-_]*")}`, "i");
  const noun = new RegExp(`(^|-)(${nouns})s?(-?(${PARTS}))*$`);
  const library = libraries ? new RegExp(`(^| )(${libraries})($|[ _-])`) : undefined;
  return ({ words }) => {
    if (!words) return false;
    if (library?.test(words)) return true;
    const isNamed = (name: string): boolean => !NOT_ITSELF.test(name) && spellings(name).some((one) => noun.test(one));
    return mention.test(words) && words.split(/\s+/).some(isNamed);
  };
}
