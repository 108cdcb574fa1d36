import type { Survey } from "../../../../src/core/paint-facts.js";
import type { Ask } from "../../../../src/core/queries.js";
import { pageClips } from "../dom/clip.js";
import { parentOf } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { withLabelIndex } from "../dom/name.js";
import type { Visitor } from "../dom/walk.js";
import { StyledElement, walk } from "../dom/walk.js";
import type { InheritedPaint } from "./context.js";
import { BLANK_PAGE, contextOf, type PaintContext } from "./context.js";
import { surveyControl, surveyMap } from "./controls.js";
import { picturesOf, surveyImage, tryLazyImages } from "./images.js";
import { animatedElements, surveyLoader } from "./loaders.js";
import { disabledLabelIds, surveyText } from "./texts.js";
import { readVectors } from "./vectors.js";

const MOST_ELEMENTS = 60_000;
const MEDIA = /^(canvas|video|embed|object|iframe)$/;
const MIN_MEDIA_HEIGHT = 50;

class PaintReader implements Visitor<InheritedPaint> {
  readonly found: Survey = { texts: [], images: [], controls: [], loaders: [], pictures: [] };
  readonly staysNearView = true;
  private readonly animated = animatedElements();
  private readonly labelIds = disabledLabelIds();
  /** A frame shows only its viewport; a page is pictured whole. */
  private readonly clips = pageClips(window === top);
  private readonly ancestors = new Map<Element, PaintContext | undefined>();
  private visited = 0;

  /** With `shallow`, only the elements that it is asked for are read, and not those in them. */
  constructor(private readonly shallow: boolean) {}

  isFull(): boolean {
    return this.visited >= MOST_ELEMENTS;
  }

  read(element: Element): void {
    const start = this.startAt(element);
    if (start && walk(start.at, start.around, this).size > 0) this.found.cut = true;
  }

  /** An element with what it inherits, or undefined where an ancestor is not rendered. */
  private startAt(element: Element): { at: StyledElement; around: InheritedPaint } | undefined {
    const parent = parentOf(element);
    if (!parent) return { at: new StyledElement(element, this.clips), around: BLANK_PAGE };
    if (!this.ancestors.has(parent)) {
      const up = this.startAt(parent);
      this.ancestors.set(parent, up?.at.isRendered ? contextOf(up.at, up.around, this.animated.changing) : undefined);
    }
    const around = this.ancestors.get(parent);
    return around && { at: new StyledElement(element, around.at), around };
  }

  element(at: StyledElement, parent: InheritedPaint, descend: (inner: InheritedPaint) => void): void {
    const { found } = this;
    const { element } = at;
    // An area is read with its image, and what is inside an object is a fallback.
    if (element.localName === "area" || at.parent?.element.localName === "object") return;
    this.visited++;
    const context = contextOf(at, parent, this.animated.changing);
    const text = surveyText(element, context, this.labelIds);
    if (text) found.texts.push(text);
    const control = surveyControl(element, context);
    if (control) found.controls.push(control);
    const loader = surveyLoader(element, context, this.animated);
    if (loader) found.loaders.push(loader);
    if (element instanceof HTMLImageElement) {
      const image = surveyImage(element, context);
      if (image) found.images.push(image);
      found.controls.push(...surveyMap(element, context));
    }
    found.pictures.push(...picturesOf(element, context));
    if (MEDIA.test(element.localName) && element.clientHeight > MIN_MEDIA_HEIGHT) found.media = true;
    if (!this.shallow) descend(context);
  }
}

/** One pass over the document. It changes nothing. */
export async function survey({ within, only }: Ask<"survey">): Promise<Survey> {
  if (!only) await Promise.all([tryLazyImages(), readVectors()]);
  const reader = new PaintReader(only !== undefined);
  const handles = only ?? (within ? [within] : undefined);
  const roots = handles?.flatMap((handle) => elementOf(handle) ?? []) ?? [document.documentElement];
  withLabelIndex(() => {
    for (const root of roots) reader.read(root);
  });
  return reader.found;
}
