import type { Locator } from "@playwright/test";

/** Whether a control has the least size, or has that much room around its centre and is not tiny. A mouse needs less. */
export function isEasyToHit(control: Locator, pointer = "finger", size = 24) {
  const measure = (root: Element, { finger, least }: { finger: boolean; least: number }) => {
    const roles =
      "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio slider combobox textbox";
    const selector = `a[href], button, input, select, textarea, summary, [role=${roles.split(" ").join("], [role=")}]`;
    const shortest = ({ width, height }: DOMRect) => Math.min(width, height);
    // A control takes presses on its children and on its positioned pseudo-elements too.
    const targetOf = (element: Element) => {
      const own = element.getBoundingClientRect();
      if (shortest(own) >= 24) return own;
      const touches = (box: DOMRect) =>
        box.left < own.right + 1 && box.right > own.left - 1 && box.top < own.bottom + 1 && box.bottom > own.top - 1;
      const children = [...element.children].map((child) => child.getBoundingClientRect());
      const boxes = [own, ...children.filter((box) => box.width * box.height > 1 && touches(box))];
      for (const style of ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo))) {
        if (style.content === "none" || style.position !== "absolute") continue;
        const [width, height] = [Number.parseFloat(style.width) || 0, Number.parseFloat(style.height) || 0];
        boxes.push(new DOMRect(own.x + (own.width - width) / 2, own.y + (own.height - height) / 2, width, height));
      }
      const [x, y] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
      const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
      return new DOMRect(x, y, right - x, bottom - y);
    };
    const isProse = (node: Node): boolean =>
      node instanceof Element
        ? !node.matches("a, button, select, textarea, [role]") &&
          getComputedStyle(node).display === "inline" &&
          [...node.childNodes].some(isProse)
        : node instanceof Text && /[\p{L}\p{N}]/u.test(node.data);
    const inSentence = ({ parentElement: around }: Element): boolean =>
      !!around &&
      ([...around.childNodes].some(isProse) || (getComputedStyle(around).display === "inline" && inSentence(around)));
    // A menu that floats over the page is not beside what lies under it.
    const layerOf = (element: Element | null): Element | null => {
      const position = element && getComputedStyle(element).position;
      const floats = position === "fixed" || (position === "absolute" && element?.firstElementChild);
      return !element || floats ? element : layerOf(element.parentElement);
    };
    const addressOf = (element: Element) =>
      element instanceof HTMLAnchorElement && !/^(#?$|javascript:)/.test(element.getAttribute("href") ?? "")
        ? element.href
        : undefined;

    const [box, style, address] = [targetOf(root), getComputedStyle(root), addressOf(root)];
    const longest = Math.max(box.width, box.height);
    const suitsMouse = longest >= least - 0.5 || (longest >= 12.5 && /\p{L}{2}/u.test(root.textContent ?? ""));
    const native = root.matches("input:is([type=checkbox], [type=radio], [type=file])") && style.appearance !== "none";
    const labelled = [...((root as HTMLInputElement).labels ?? [])].some((label) => label.offsetWidth > 2);
    if (shortest(box) >= least - 0.5 || (!finger && suitsMouse) || labelled || (native && box.height >= 12))
      return true;
    if (root.matches("[type=range]") || (style.display.startsWith("inline") && inSentence(root))) return true;

    const others = [...(root.getRootNode() as Document).querySelectorAll(selector)].filter(
      (other) =>
        other !== root &&
        other.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
        getComputedStyle(other).pointerEvents !== "none" &&
        shortest(targetOf(other)) > 2,
    );
    const twins = others.filter((other) => address && addressOf(other) === address);
    if (twins.some((twin) => shortest(targetOf(twin)) >= least - 0.5)) return true;
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const holds = (a: DOMRect, b: DOMRect) =>
      a.left <= b.left + 1 && a.top <= b.top + 1 && a.right >= b.right - 1 && a.bottom >= b.bottom - 1;
    const crowds = (other: Element) => {
      const its = targetOf(other);
      if (twins.includes(other) || holds(its, box) || holds(box, its) || layerOf(other) !== layerOf(root)) return false;
      const apart = Math.hypot(Math.max(its.left - x, 0, x - its.right), Math.max(its.top - y, 0, y - its.bottom));
      const centres = Math.hypot(its.left + its.width / 2 - x, its.top + its.height / 2 - y);
      return apart < least / 2 - 1 || (shortest(its) < least - 0.5 && centres < least - 2);
    };
    return longest >= (finger ? 16 : 12.5) && !others.some(crowds);
  };
  return control.evaluate(measure, { finger: pointer === "finger", least: size });
}
