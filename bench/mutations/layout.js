// Runs in a page. The ways to give an element a defect of layout, by kind.
window.layoutDefects = (page) => {
  const { rect, css, all, words, sizeOf, inkOf, showsAt, inSight, boxed, isInline, fixedWidth, fixedHeight } = page;
  const { texts, lines, paragraphs, controls } = page;
  const root = document.documentElement;
  const UNBROKEN = "white-space:nowrap;overflow:visible";
  const CUT = "overflow:hidden;text-overflow:clip;padding:0";
  const longerThan = (least) => (element) => inkOf(element).width > least;
  const address = (element, px) =>
    `https://example.test/${"records".repeat(Math.max(1, Math.ceil(px / sizeOf(element) / 3)))}`;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.x, b.x) > 20 && Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y) > 8;
  const linesOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return [...range.getClientRects()];
  };
  const crossesText = (element) =>
    lines.some(
      (other) =>
        !element.contains(other) &&
        other.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
        linesOf(element).some((line) => meet(line, inkOf(other))),
    );

  /** `styleOf` is given how far up the line above it is. */
  const raised = (among, styleOf) => ({
    among: among.filter((element) => !boxed(element)),
    edit(element) {
      const own = inkOf(element);
      const above = lines.findLast((other) => {
        const { bottom, x, width } = inkOf(other);
        return bottom <= own.y + 2 && bottom > own.y - 50 && Math.abs(x - own.x) < 20 && width > 40;
      });
      return above && inSight(above) && { style: styleOf(own.y - inkOf(above).y - 3, element) };
    },
    took: crossesText,
  });

  const endOf = (element) => (x) => () => [x, inkOf(element).y + inkOf(element).height / 2];
  /** Its words can be read up to the edge of the viewport and go on past it, in no scroller but the page. */
  function passesViewport(element) {
    for (let at = element; at !== document.body; at = at.parentElement)
      if (/auto|scroll/.test(css(at).overflowX)) return false;
    return inkOf(element).right > innerWidth + 20 && showsAt(element, endOf(element)(innerWidth - 2));
  }
  const ifPageFits = (elements) => (root.scrollWidth > innerWidth ? [] : elements);

  function cardOf({ parentElement: parent }) {
    return parent === document.body ? undefined : boxed(parent) && !isInline(parent) ? parent : cardOf(parent);
  }

  const cover = (paint) => ({
    among: controls.filter((element) => rect(element).width < 300 && rect(element).height < 80),
    edit(element) {
      const { x, y, width, height } = rect(element);
      const place = `left:${x - 4}px;top:${y - 4}px;width:${width + 8}px;height:${height + 8}px`;
      return { on: document.body, append: `<div style="position:absolute;z-index:99999;${place};${paint}"></div>` };
    },
    took: (element) => !inSight(element),
  });

  return {
    overlap: {
      "moved onto the line above": raised(lines, (up) => `position:relative;top:${-up}px`),
      "pulled up by a margin": raised(
        lines.filter((element) => !isInline(element)),
        (up, element) => `margin-top:${Number.parseFloat(css(element).marginTop) - up}px`,
      ),
      "lines set too tight": { among: paragraphs, edit: () => ({ style: "line-height:0.45" }) },
      "spilling onto what follows": {
        among: paragraphs,
        edit: (element) => ({ style: `${fixedHeight(sizeOf(element))};overflow:visible;margin-bottom:0` }),
        took: crossesText,
      },
      "under a badge": {
        among: lines.filter(longerThan(90)),
        edit(element) {
          const [ink, box] = [inkOf(element), rect(element)];
          const place = `left:${ink.x - box.x + ink.width / 3}px;top:${ink.y - box.y}px;height:${ink.height}px`;
          const paint = "background:#b91c1c;color:#fff;padding:0 8px;font:12px sans-serif";
          const style = css(element).position === "static" ? "position:relative" : undefined;
          return { style, append: `<b style="position:absolute;${place};${paint}">New</b>` };
        },
      },
    },
    "clipped-text": {
      "too narrow": {
        among: lines.filter((element) => words(element).length >= 10),
        edit: (element) => ({
          style: `display:inline-block;${CUT};white-space:nowrap;${fixedWidth(Math.round(inkOf(element).width * 0.6))}`,
        }),
      },
      "too short for its lines": {
        among: paragraphs,
        edit: (element) => ({ style: `${CUT};line-height:1.4;${fixedHeight(Math.round(sizeOf(element) * 2.05))}` }),
      },
      "cut by a box around it": {
        among: lines.filter(longerThan(40)),
        edit(element) {
          const on = element.parentElement.parentElement;
          const height = Math.round(inkOf(element).y + inkOf(element).height / 2 - rect(on).y);
          const fits = document.body.contains(on.parentElement) && /block|flex/.test(css(on).display) && height < 300;
          return fits && { on, style: `overflow:hidden;${fixedHeight(height)}` };
        },
        took(element) {
          const { y, height } = inkOf(element);
          return Math.abs(y + height / 2 - rect(element.parentElement.parentElement).bottom) < 2;
        },
      },
    },
    overflow: {
      "a least width": {
        among: ifPageFits(all("p,div,table,ul,form,h1,h2,h3").filter((box) => words(box) && rect(box).height < 400)),
        edit: () => ({ style: `min-width:${innerWidth + 160}px;border:1px solid #888;box-sizing:border-box` }),
        took: (element) => root.scrollWidth >= rect(element).right - 1 && root.scrollWidth > innerWidth,
      },
      "a long address": {
        among: ifPageFits(lines),
        edit: (element) => ({ style: UNBROKEN, html: address(element, innerWidth - inkOf(element).x) }),
        took: passesViewport,
      },
      "moved past the edge": {
        among: ifPageFits(lines.filter(longerThan(60))),
        edit(element) {
          const { x, width } = inkOf(element);
          return { style: `position:relative;left:${Math.round(innerWidth - x - width / 2)}px` };
        },
        took: passesViewport,
      },
    },
    protrusion: {
      "a label longer than its box": {
        among: lines.filter(boxed).filter(longerThan(45)),
        edit: (element) => ({
          style: `display:inline-block;${UNBROKEN};${fixedWidth(Math.round(inkOf(element).width * 0.7))}`,
        }),
        took: (element) => inkOf(element).right > rect(element).right + 10,
      },
      "a long address in a card": {
        among: lines.filter((element) => cardOf(element) && rect(cardOf(element)).right < innerWidth - 120),
        edit: (element) => ({
          style: UNBROKEN,
          html: address(element, rect(cardOf(element)).right - inkOf(element).x - 9 * sizeOf(element)),
        }),
        took(element) {
          const [edge, end] = [rect(cardOf(element)).right, inkOf(element).right];
          return end > edge + 16 && end < innerWidth && showsAt(element, endOf(element)(edge + 12));
        },
      },
      "a card too short": {
        among: [...new Set(texts.map(cardOf))].filter(
          (card) => card && rect(card).height > 60 && rect(card).height < 500,
        ),
        edit: (card) => ({ style: `${fixedHeight(Math.round(rect(card).height * 0.6))};overflow:visible` }),
        took: (card) =>
          texts.some((text) => card.contains(text) && inkOf(text).bottom > rect(card).bottom + 8 && inSight(text)),
      },
    },
    "stray-wrap": {
      "a row too narrow": {
        among: all("ul,ol,nav,div")
          .filter(({ children }) => children.length >= 3 && [...children].every(words))
          .filter(({ children }) => [...children].every((child) => Math.abs(rect(child).y - rect(children[0]).y) < 3))
          .map((row) => row.lastElementChild)
          .filter((last) => rect(last).height < 80),
        edit: (last) => ({
          on: last.parentElement,
          style: `flex-wrap:wrap;height:auto;${fixedWidth(Math.floor(rect(last).right - rect(last.parentElement.firstElementChild).x - 12))}`,
        }),
        took: (last) =>
          rect(last).y > rect(last.previousElementSibling).y + 8 &&
          Math.abs(rect(last.previousElementSibling).y - rect(last.parentElement.firstElementChild).y) < 3,
      },
    },
    "obscured-control": { "under a box": cover("background:#fde68a"), "under an unseen pane": cover("") },
  };
};
