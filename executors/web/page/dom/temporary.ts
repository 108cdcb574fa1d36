// Changes that are made to measure or picture a page, and then taken back. Animations, highlights and adopted style
// sheets change no node and no attribute, so the app sees no mutation.
import { parentOf } from "./flat-tree.js";

export const rangeIn = (text: Text, startOffset = 0, endOffset = text.length): StaticRange =>
  new StaticRange({ startContainer: text, endContainer: text, startOffset, endOffset });

export class TemporaryChanges {
  private readonly undoSteps: (() => void)[] = [];

  /** Notes where an element is scrolled to now. */
  keepScroll(element: Element): void {
    const { scrollLeft: left, scrollTop: top } = element;
    this.undoSteps.push(() => element.scrollTo({ left, top, behavior: "instant" }));
  }

  scrollBy(element: Element, left: number, top: number): void {
    this.keepScroll(element);
    element.scrollBy({ left, top, behavior: "instant" });
  }

  setStyle(element: Element, style: Keyframe): void {
    const animation = element.animate([style, style], { duration: 1, fill: "both" });
    animation.pause();
    this.undoSteps.push(() => animation.cancel());
  }

  /** Adds rules to the document, and to the shadow roots that hold these nodes. */
  addRules(rules: string, nodes: Node[]): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    for (const root of new Set([document, ...nodes.map((node) => node.getRootNode() as Document | ShadowRoot)])) {
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      this.undoSteps.push(() => {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((adopted) => adopted !== sheet);
      });
    }
  }

  /** Draws each list of ranges with its declarations. Says whether the browser can. */
  highlight(rangesByStyle: ReadonlyMap<string, StaticRange[]>): boolean {
    if (!("highlights" in CSS)) return false;
    const rules = [...rangesByStyle].map(([declarations, ranges]) => {
      const name = `proofwalk-${Math.random().toString(36).slice(2)}`;
      CSS.highlights.set(name, new Highlight(...ranges));
      this.undoSteps.push(() => CSS.highlights.delete(name));
      return `::highlight(${name}){${declarations}}`;
    });
    const texts = [...rangesByStyle.values()].flat().map((range) => range.startContainer);
    this.addRules(rules.join(""), [...texts, ...texts.flatMap((text) => parentOf(text) ?? [])]);
    return true;
  }

  /** Takes every change back, the latest first. It may be asked again until `forget`. */
  restore(): void {
    for (const step of this.undoSteps.toReversed()) step();
  }

  forget(): void {
    this.undoSteps.length = 0;
  }

  undo(): void {
    this.restore();
    this.forget();
  }
}
