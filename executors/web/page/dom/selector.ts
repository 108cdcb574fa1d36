import { matches, parentNodeOf } from "./unshadowed.js";
/** Joins a host's selector to one inside its shadow root. */
export const PIERCE = " >>> ";

export const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

const GENERATED = [
  /[:«»]|^_r_|^\d|\d{4}/,
  /^(ember|react-|radix-|headlessui-|mui-|mat-[a-z-]*\d|cdk-|ng-|rc[-_]|el-id|v-\d|ui-id-|ext-|yui_|select2-|pv_id|j_id)/,
  /^(css|sc|jsx|svelte|emotion|astro)-|^jss\d/,
  // A hash: letters and digits mixed more than a word with a number is.
  /(^|[-_])(?=[a-z\d]{5,}($|[-_]))[a-z]*\d+[a-z]+\d*[a-z\d]*($|[-_])/i,
];
/** Classes that come and go as the app is used. */
const STATE =
  /(^|[-_])(active|open|opened|show|shown|hover|focus|focused|selected|current|visible|collapsed)$|^(is|has)-/;

/** Whether an id or class was made up by a tool, and so may differ in the next build or run. */
export const isGenerated = (name: string): boolean => GENERATED.some((pattern) => pattern.test(name));

/** Whether an id or class is a plain name that the next run and the next state of the app will have too. */
export const isStableName = (name: string): boolean =>
  /^[a-z][\w-]*$/i.test(name) && !isGenerated(name) && !STATE.test(name);

function anchorOf(element: Element): string | undefined {
  const id = element.getAttribute("id");
  if (id && !isGenerated(id)) return `#${CSS.escape(id)}`;
  const name = TEST_ID_ATTRIBUTES.find((candidate) => element.getAttribute(candidate));
  return name && `[${name}="${element.getAttribute(name)?.replace(/["\\]/g, "\\$&").replace(/\n/g, "\\a ")}"]`;
}

function stepTo(element: Element): string {
  const kept = [...element.classList].filter(isStableName).slice(0, 2);
  const step = [CSS.escape(element.localName), ...kept].join(".");
  let place = 0;
  let seen = 0;
  let alike = false;
  for (let sibling = parentNodeOf(element)?.firstElementChild; sibling; sibling = sibling.nextElementSibling) {
    if (sibling.localName !== element.localName) continue;
    seen++;
    if (sibling === element) place = seen;
    else alike ||= matches(sibling, step);
    if (place && alike) break;
  }
  return alike ? `${step}:nth-of-type(${place})` : step;
}

/** A selector that matches this element alone, free of generated names. In a shadow root it is `host >>> inner`. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return element.localName;
  const prefix = root instanceof ShadowRoot ? selectorOf(root.host) + PIERCE : "";
  const isUnique = (selector: string) => root.querySelectorAll(selector).length === 1;
  let path = "";
  for (let at: Element | null = element; at; at = at.parentElement) {
    const anchor = anchorOf(at);
    if (anchor && isUnique(anchor + path)) return prefix + anchor + path;
    const selector = stepTo(at) + path;
    // A bare tag or place is unique only by luck, so it is tied to what is around it.
    const telling = /\.|^(html|body|main|h1)\b/.test(selector) || !at.parentElement;
    if (telling && isUnique(selector)) return prefix + selector;
    path = ` > ${selector}`;
  }
  return `${prefix}${root instanceof ShadowRoot ? ":host" : ":root"}${path}`;
}
