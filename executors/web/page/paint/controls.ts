import { area, type Box, grow, intersect, union } from "../../../../src/core/geometry.js";
import type { SurveyedControl } from "../../../../src/core/paint-facts.js";
import { shorten } from "../../../../src/core/text.js";
import { rectOf } from "../dom/boxes.js";
import { childrenOf, isElement, isText, parentOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { labelsOf, nameOf } from "../dom/name.js";
import { CONTROL_ROLES, roleOf } from "../dom/role.js";
import { elementsIn, matches } from "../dom/unshadowed.js";
import { isDrawn, MIN_ALPHA, type PaintContext, sightOf } from "./context.js";
import { shapeOf } from "./shape.js";

const CONTROL_TAG = /^(a|button|input|select|textarea|summary)$/;
const KIND_OF_LINK = /^doc-(backlink|biblioref|glossref|noteref)$/;
const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|icon|glyphicon|ni|ion|lucide|ti)-(?!solid|regular|fw|lg|sm|\d)([\w-]+)/;
/** Only for a control smaller than this is the true target worked out. */
const ROOMY = 24;
/** No threshold asks for more. */
const LARGEST_TARGET = 48;
const CONTROLS = "a,button,select,textarea,[role]";
const MOST_SIBLINGS = 200;

function controlRole(element: Element, context: PaintContext): string | undefined {
  if (!CONTROL_TAG.test(element.localName) && !element.hasAttribute("role")) return undefined;
  // Only a control that cannot take the focus may give up its role.
  if (context.disabled && matches(element, ":disabled:is([role=none],[role=presentation])")) return undefined;
  const role = matches(element, "details > summary:not([role])") ? "button" : roleOf(element);
  if (KIND_OF_LINK.test(role)) return "link";
  return CONTROL_ROLES.has(role) && role !== "option" ? role : undefined;
}

function iconOf(element: Element): string | undefined {
  for (const part of [element, ...element.querySelectorAll("i,span,svg,img")].slice(0, 5)) {
    const file = part.getAttribute("src")?.match(/^(?!data:).*?([^/?#]+)(?:[?#]|$)/)?.[1];
    const icon = ICON_CLASS.exec(part.getAttribute("class") ?? "")?.[1] ?? file;
    if (icon) return icon;
  }
  return undefined;
}

/** Words that run on in a line, and are no control. */
function isProse(node: Node): boolean {
  if (isText(node)) return /[\p{L}\p{N}]/u.test(node.data);
  if (!isElement(node) || matches(node, CONTROLS) || getComputedStyle(node).display !== "inline") return false;
  return childrenOf(node).some(isProse);
}

/** It is in a closed drawer, a folded panel or a slide out of view, and will be judged when that shows. */
function isStowed({ at, opacity, style }: PaintContext): boolean {
  const [{ reach }, around] = [at.region, at.parent?.box];
  if (!reach || (opacity <= MIN_ALPHA && Number(style.opacity) > MIN_ALPHA)) return true;
  return !!around && around.width > 0 && around.height > 0 && !intersect(around, reach);
}

function isInSentence(element: Element, { display }: CSSStyleDeclaration): boolean {
  if (!display.startsWith("inline")) return false;
  for (let at = parentOf(element); at; at = parentOf(at)) {
    if (childrenOf(at).slice(0, MOST_SIBLINGS).some(isProse)) return true;
    if (getComputedStyle(at).display !== "inline") return false;
  }
  return false;
}

/** A browser's own checkbox, radio button or slider at the size that the browser gave it. */
function isStock(element: Element, box: Box, style: CSSStyleDeclaration): boolean {
  const native = element instanceof HTMLInputElement && /^(checkbox|radio|range|file)$/.test(element.type);
  return native && (element.type === "range" || (style.appearance !== "none" && box.height >= 12));
}

/** A control takes presses on its children, on its positioned pseudo-elements and on its label too. */
function targetOf(element: Element, own: Box): Box {
  let box = own;
  for (const child of elementsIn(element)) {
    const rect = rectOf(child);
    if (area(rect) > 1 && intersect(grow(own, 1), rect)) box = union(box, rect);
  }
  for (const pseudo of ["::before", "::after"]) {
    const { content, position, width, height } = getComputedStyle(element, pseudo);
    if (content === "none" || position !== "absolute") continue;
    const [across = 0, down = 0] = [width, height].map((length) => Number.parseFloat(length) || 0);
    const around = { x: own.x + (own.width - across) / 2, y: own.y + (own.height - down) / 2 };
    box = union(box, { ...around, width: across, height: down });
  }
  return box;
}

function sizeExemption(element: Element, box: Box, { disabled, changing, style }: PaintContext): string | undefined {
  if (disabled) return "disabled";
  if (changing) return "moving";
  if (isStock(element, box, style)) return "stock-control";
  if (labelsOf(element).some((label) => label.offsetWidth > 2)) return "has-label";
  return isInSentence(element, style) ? "in-sentence" : undefined;
}

export function surveyControl(element: Element, context: PaintContext): SurveyedControl | undefined {
  const role = controlRole(element, context);
  const { style } = context;
  if (!role || style.visibility !== "visible" || context.inert) return undefined;
  const own = rectOf(element);
  const small = Math.min(own.width, own.height) < ROOMY;
  const box = small ? targetOf(element, own) : own;
  const sight = Math.min(box.width, box.height) > 2 && sightOf(box, context.at.region);
  // A field that is nothing but its border holds the value of a widget that is drawn beside it.
  const hollow = small && element instanceof HTMLInputElement && element.clientWidth + element.clientHeight === 0;
  const unseen = !sight || hollow || !isDrawn(context) || style.pointerEvents === "none";
  const name = nameOf(element, role);
  // A widget's hidden helper field is never met: it cannot be seen, and the keyboard passes it by.
  const neverMet = unseen && element.getAttribute("tabindex") === "-1";
  // The browser gives a file chooser words of its own.
  const named = name || (element instanceof HTMLInputElement && element.type === "file");
  const unnamed = !named && !context.unspoken && !neverMet && !(unseen && isStowed(context));
  const mayFail = Math.min(own.width, own.height) < LARGEST_TARGET;
  return {
    handle: handleOf(element),
    role,
    name: shorten(name, 200),
    box,
    shape: shapeOf(element),
    tucked: sight === "tucked" || undefined,
    unnamed: unnamed || undefined,
    hint: unnamed ? iconOf(element) : undefined,
    unseen: unseen || undefined,
    anySize: mayFail ? sizeExemption(element, own, context) : undefined,
    worded: (mayFail && /\p{L}{2}/u.test(element.textContent ?? "")) || undefined,
    href:
      element instanceof HTMLAnchorElement && !/^(#?$|javascript:)/.test(element.getAttribute("href") ?? "")
        ? element.href
        : undefined,
    layer: context.layer,
  };
}

/** The links of an image map have no box of their own, so each is given its image's. */
export function surveyMap(image: HTMLImageElement, context: PaintContext): SurveyedControl[] {
  if (!image.useMap || context.unspoken || !isDrawn(context)) return [];
  const map = [...document.querySelectorAll("map")].find(({ name, id }) => `#${name || id}` === image.useMap);
  const box = rectOf(image);
  return [...(map?.querySelectorAll("area[href]:not([aria-hidden=true])") ?? [])].map((link) => {
    const name = nameOf(link, "link");
    return { handle: handleOf(link), role: "link", name, box, shape: shapeOf(link), unnamed: !name, unseen: true };
  });
}
