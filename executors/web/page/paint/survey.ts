import type { Survey } from "../../../../src/core/paint-facts.js";
import type { Ask } from "../../../../src/core/queries.js";
import { childrenOf, isElement, parentOf } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { withLabelIndex } from "../dom/name.js";
import { surveyControl, surveyMap } from "./controls.js";
import { picturesOf, surveyImage, tryLazyImages } from "./images.js";
import { runningAnimations, surveyLoader } from "./loaders.js";
import { documentSetting, type Setting, settingOf } from "./setting.js";
import { disabledLabelIds, surveyText } from "./texts.js";
import { readVectors } from "./vectors.js";

const MOST_ELEMENTS = 60_000;
const MEDIA = /^(canvas|video|embed|object|iframe)$/;
/** What is inside these is a fallback, or is drawn by the browser in its own way. */
const CLOSED = /^(canvas|video|audio|object|iframe|select|textarea|progress|meter|noscript|defs|symbol)$/;

function drawnChildren(element: Element, { style }: Setting): Node[] {
  if (CLOSED.test(element.localName) || style.contentVisibility === "hidden") return [];
  const children = childrenOf(element);
  const folded = element instanceof HTMLDetailsElement && !element.open;
  return folded ? children.filter((child) => isElement(child) && child.localName === "summary") : children;
}

/** One pass over the document. It changes nothing. */
export async function survey({ within, only }: Ask<"survey">): Promise<Survey> {
  if (!only) await Promise.all([tryLazyImages(), readVectors()]);
  const found: Survey = { texts: [], images: [], controls: [], loaders: [], pictures: [] };
  const motion = runningAnimations();
  const labelIds = disabledLabelIds();
  const outside = documentSetting();
  const settings = new Map<Element, Setting | undefined>();

  function settingAround(element: Element): Setting | undefined {
    const parent = parentOf(element);
    if (!parent) return outside;
    if (!settings.has(parent)) {
      const around = settingAround(parent);
      settings.set(parent, around && settingOf(parent, around, motion.changing));
    }
    return settings.get(parent);
  }

  function look(element: Element, setting: Setting, children: readonly Node[]): void {
    const text = surveyText(element, children, setting, labelIds);
    if (text) found.texts.push(text);
    const control = surveyControl(element, setting);
    if (control) found.controls.push(control);
    const loader = surveyLoader(element, setting, motion);
    if (loader) found.loaders.push(loader);
    if (element instanceof HTMLImageElement) {
      const image = surveyImage(element, setting);
      if (image) found.images.push(image);
      found.controls.push(...surveyMap(element, setting));
    }
    found.pictures.push(...picturesOf(element, setting));
    if (MEDIA.test(element.localName) && element.clientHeight > 50) found.media = true;
  }

  const handles = only ?? (within ? [within] : undefined);
  const roots = handles?.flatMap((handle) => elementOf(handle) ?? []) ?? [document.documentElement];
  const stack = roots.map((element) => ({ element, around: settingAround(element) })).reverse();
  withLabelIndex(() => {
    for (let left = MOST_ELEMENTS, next = stack.pop(); next; next = stack.pop()) {
      found.cut ||= left-- === 0;
      if (found.cut) break;
      const { element, around } = next;
      const setting = around && settingOf(element, around, motion.changing);
      if (!setting) continue;
      const children = drawnChildren(element, setting);
      look(element, setting, children);
      if (only) continue;
      for (const child of children.reverse()) if (isElement(child)) stack.push({ element: child, around: setting });
    }
  });
  return found;
}
