// Runs in a page. What the defects are planned from: the page's texts, controls and pictures, and where they are.
window.measures = () => {
  const rect = (element) => element.getBoundingClientRect();
  const css = (element) => getComputedStyle(element);
  const all = (selector) => [...document.body.querySelectorAll(selector)];
  const words = (element) => element.textContent.trim();
  const sizeOf = (element) => Number.parseFloat(css(element).fontSize);
  const inkOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };

  /** A person who scrolled to the element would see it at the point that `where` gives then. */
  function showsAt(element, where) {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    for (let at = element; at; at = at.parentElement) at.scrollTo({ left: 0, behavior: "instant" });
    const seen = element.contains(document.elementFromPoint(...where()));
    for (let at = element; at; at = at.parentElement) at.scrollTo({ top: 0, behavior: "instant" });
    return seen;
  }

  function inSight(element) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    if (rect(element).width < 8 || rect(element).height < 8 || rect(element).x < 0) return false;
    const start = ({ x, y, width, height }) => [x + Math.min(width / 2, 20), y + height / 2];
    return rect(element).right <= innerWidth && showsAt(element, () => start(element.getClientRects()[0]));
  }

  /** The plain colour behind an element, unless that is a picture. */
  function backdropOf(element) {
    if (!element) return [255, 255, 255];
    const { backgroundColor, backgroundImage } = css(element);
    if (backgroundImage !== "none") return undefined;
    return backgroundColor.startsWith("rgb(")
      ? backgroundColor.match(/\d+/g).map(Number)
      : backdropOf(element.parentElement);
  }

  /** Its edge can be seen, by a border or by a colour that differs from what is around it. */
  function boxed(element) {
    const { borderRightWidth, borderRightColor, backgroundColor } = css(element);
    const bordered = borderRightWidth !== "0px" && !/, 0\)$/.test(borderRightColor);
    return (
      bordered ||
      (backgroundColor.startsWith("rgb(") && `${backdropOf(element)}` !== `${backdropOf(element.parentElement)}`)
    );
  }

  const prose = all(":not(script,style,option,textarea,svg *,pre,pre *,code,code *,[class*=icon])").filter(
    (element) =>
      rect(element).width > 8 &&
      [...element.childNodes].some((node) => node instanceof Text && /\p{L}{3}/u.test(node.data)),
  );
  const oneLine = (element) => inkOf(element).height < 1.8 * sizeOf(element);
  const isInline = (element) => css(element).display === "inline";
  const texts = prose.filter((element) => element.childElementCount === 0);
  return {
    ...{ rect, css, all, words, sizeOf, inkOf, showsAt, inSight, backdropOf, boxed, oneLine, isInline, texts },
    lines: texts.filter((element) => oneLine(element) && css(element).display !== "table-cell"),
    paragraphs: prose.filter(
      (element) => css(element).display === "block" && !oneLine(element) && [...element.children].every(isInline),
    ),
    controls: all("button:enabled, a[href]").filter(words),
    images: all("img").filter((image) => image.naturalWidth > 24 && rect(image).height >= 20),
    fixedWidth: (px) => `width:${px}px;min-width:0;max-width:${px}px;flex:none;box-sizing:border-box`,
    fixedHeight: (px) => `height:${px}px;min-height:0;max-height:${px}px;box-sizing:border-box`,
  };
};
