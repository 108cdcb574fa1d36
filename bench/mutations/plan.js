// Runs in a page. Picks an element by a seed, and works out the edits that give it a defect of one kind.
// It knows nothing of proofwalk's checks: an edit is kept if the page's own geometry shows that it took.
window.planMutation = ({ kind, seed, avoid, taken }) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const rect = (element) => element.getBoundingClientRect();
  const css = (element) => getComputedStyle(element);
  const inkOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  const pathOf = (element) =>
    element === document.body
      ? "body"
      : `${pathOf(element.parentElement)}>:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;

  /** A person could scroll to it and see it. */
  function inSight(element) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    if (rect(element).width < 8 || rect(element).height < 8) return false;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = rect(element);
    const seen = element.contains(document.elementFromPoint(x + Math.min(width / 2, 20), y + height / 2));
    for (let at = element; at; at = at.parentElement) at.scrollTo({ top: 0, left: 0, behavior: "instant" });
    return seen && rect(element).x >= 0 && rect(element).right <= innerWidth;
  }

  const all = (selector) => [...document.body.querySelectorAll(selector)];
  const words = (element) => element.textContent.trim();
  const texts = all(":not(script,style,option,textarea,svg *,pre,pre *,code,code *,[class*=icon])").filter(
    (element) => element.childElementCount === 0 && /\p{L}{3}/u.test(words(element)) && rect(element).width > 8,
  );
  const oneLine = (element) => inkOf(element).height < 1.8 * Number.parseFloat(css(element).fontSize);
  const boxed = (element) => css(element).backgroundColor.startsWith("rgb(") || css(element).borderRightWidth !== "0px";
  const controls = all("button:enabled, a[href]").filter((element) => words(element));
  const images = all("img").filter((image) => image.naturalWidth > 24 && rect(image).height >= 20);
  const fixedWidth = (px) => `width:${px}px;min-width:0;max-width:${px}px;flex:none;box-sizing:border-box`;

  function backdropOf(element) {
    const colour = element && css(element).backgroundColor;
    if (!element) return [255, 255, 255];
    if (css(element).backgroundImage !== "none") return undefined;
    return colour.startsWith("rgb(") ? colour.match(/\d+/g).map(Number) : backdropOf(element.parentElement);
  }

  const ICON =
    '<svg width="18" height="18" viewBox="0 0 18 18"><circle cx="9" cy="9" r="7" fill="currentColor"/></svg>';
  const SPINNER =
    '<style>@keyframes turn{to{transform:rotate(360deg)}}</style><span class="spinner" style="display:block;' +
    'width:22px;height:22px;border:3px solid #ccc;border-top-color:#333;border-radius:50%;animation:turn 1s linear infinite"></span>';
  const RAW = ["$NaN", "undefined", "Hello, {{user.name}}", "[object Object]", "orders.list.title", "CafÃ© menu"];

  /** For each kind: where it can go, the edit for one element, and how to tell that it took. */
  const KINDS = {
    overlap: {
      among: texts.filter(oneLine),
      edit(element) {
        const own = inkOf(element);
        const above = texts.findLast((other) => {
          const { bottom, x, width } = inkOf(other);
          return bottom <= own.y + 2 && bottom > own.y - 50 && Math.abs(x - own.x) < 20 && width > 40 && oneLine(other);
        });
        if (!above || !inSight(above) || boxed(element) || css(element).display === "table-cell") return undefined;
        return { style: `position:relative;top:${inkOf(above).y - own.y + 3}px` };
      },
      took: inSight,
    },
    "clipped-text": {
      among: texts.filter((element) => words(element).length >= 10 && css(element).display !== "table-cell"),
      edit(element) {
        const cut = "display:inline-block;overflow:hidden;text-overflow:clip;padding:0";
        const size = Number.parseFloat(css(element).fontSize);
        return oneLine(element)
          ? { style: `${cut};white-space:nowrap;${fixedWidth(Math.round(inkOf(element).width * 0.6))}` }
          : { style: `${cut};line-height:1.4;height:${Math.round(size * 2.05)}px` };
      },
    },
    overflow: {
      among: all("p,div,table,ul,form,h1,h2,h3").filter((element) => words(element) && rect(element).height < 400),
      edit: () => ({ style: `min-width:${innerWidth + 160}px;border:1px solid #888;box-sizing:border-box` }),
      took: (element) => document.documentElement.scrollWidth >= rect(element).right - 1,
      unless: () => document.documentElement.scrollWidth > innerWidth,
    },
    protrusion: {
      among: texts.filter((element) => boxed(element) && oneLine(element) && inkOf(element).width > 45),
      edit: (element) => ({
        style: `display:inline-block;white-space:nowrap;overflow:visible;${fixedWidth(Math.round(inkOf(element).width * 0.7))}`,
      }),
      took: (element) => inkOf(element).right > rect(element).right + 10,
    },
    "stray-wrap": {
      among: all("ul,ol,nav,div")
        .filter(({ children }) => children.length >= 3 && [...children].every((child) => words(child)))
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
    "obscured-control": {
      among: controls.filter((element) => rect(element).width < 300 && rect(element).height < 80),
      edit(element) {
        const { x, y, width, height } = rect(element);
        const place = `left:${x - 4}px;top:${y - 4}px;width:${width + 8}px;height:${height + 8}px`;
        const cover = `<div style="position:absolute;z-index:99999;${place};background:#fde68a;overflow:hidden"></div>`;
        return { on: document.body, append: cover };
      },
    },
    "low-contrast": {
      among: texts.filter((element) => backdropOf(element) && !element.closest(":disabled,.disabled")),
      edit(element) {
        const ink = css(element).color.match(/\d+/g).map(Number);
        const mix = (share) =>
          `rgb(${backdropOf(element).map((part, at) => Math.round(part + share * (ink[at] - part)))})`;
        const fading = `color:${mix(0.2 + 0.15 * random())}`;
        return { style: pick([fading, "opacity:0.3", `background:linear-gradient(90deg,${mix(0.7)},${mix(0.9)})`]) };
      },
    },
    "broken-image": { among: images, edit: () => ({ attributes: { src: `/missing/${seed}.png`, srcset: null } }) },
    "distorted-image": {
      among: images.filter((image) => !/\.svg/.test(image.src)),
      edit(image) {
        const { width, height } = rect(image);
        const [across, down] = pick([
          [0.6, 1],
          [1, 0.6],
          [1, 1.6],
        ]);
        return { style: `${fixedWidth(width * across)};height:${height * down}px;max-height:none;object-fit:fill` };
      },
    },
    "small-target": {
      among: controls.filter((element) => css(element).display !== "inline"),
      edit: () => ({
        style: `${fixedWidth(11)};height:11px;min-height:0;padding:0;font-size:8px;line-height:1;background:#555`,
        html: "×",
      }),
    },
    "unnamed-control": {
      among: controls,
      edit: () => ({ html: ICON, attributes: { title: null, "aria-label": null, "aria-labelledby": null } }),
    },
    "raw-text": { among: texts, edit: () => ({ html: pick(RAW) }) },
    "stuck-loading": {
      among: texts.filter((element) => rect(element).bottom < innerHeight - 40 && !element.closest("a,button")),
      edit: () => ({ html: pick([SPINNER, "Loading…"]) }),
    },
    "blank-screen": { among: [document.body], edit: () => pick([{ html: "" }, { style: "display:none" }]) },
  };

  const { among, edit, took = () => true, unless = () => false } = KINDS[kind];
  const faulty = avoid.flatMap((selector) =>
    selector.includes(">>>") ? [] : [...document.querySelectorAll(selector)],
  );
  const earlier = taken.map((path) => document.querySelector(path));
  const near = (a, b) => a.x < b.right + 60 && b.x < a.right + 60 && a.y < b.bottom + 60 && b.y < a.bottom + 60;
  const isFree = (each) =>
    ![...faulty, ...earlier].some((known) => each.contains(known) || known.contains(each)) &&
    !earlier.some((other) => near(rect(each), rect(other)));
  const left = unless() ? [] : among.filter(isFree);
  while (left.length > 0) {
    const [target] = left.splice(Math.floor(random() * left.length), 1);
    const { on = target, ...change } = ((target === document.body || inSight(target)) && edit(target)) || {};
    if (Object.keys(change).length === 0) continue;
    const mutation = { ...change, path: pathOf(on), target: pathOf(target), text: words(target).slice(0, 40) };
    const style = on.getAttribute("style");
    window.applyMutation(mutation);
    if (took(target)) return mutation;
    on.setAttribute("style", style ?? "");
  }
  return undefined;
};
