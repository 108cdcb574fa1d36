// Runs in a page. Picks an element and a way by a seed, and works out the edit that gives it one visual defect.
window.planDefect = ({ kind, seed, used, icons, translations }) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const shuffle = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const pick = (items) => shuffle(items)[0];
  const { rect, css, all, sizeOf, inkOf, inSight, boxed, oneLine } = window.measures();
  const pathOf = (element) =>
    element === document.body
      ? "body"
      : `${pathOf(element.parentElement)}>:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;
  const words = (element) => element.textContent.trim().replace(/\s+/g, " ");
  const ownText = (element) =>
    [...element.childNodes].find((node) => node instanceof Text && /\p{L}{3}/u.test(node.data));
  const shown = all(":not(script,style,option,svg *)").filter((each) => rect(each).width >= 8 && rect(each).y < 1400);
  const labels = shown.filter((each) => ownText(each) && !/icons/.test(each.className) && oneLine(each));

  /** The siblings that look as an element does, and stand in one column or row with it. */
  const peers = (element, edge) =>
    [...element.parentElement.children].filter(
      (each) =>
        each.tagName === element.tagName &&
        each.className === element.className &&
        words(each) &&
        Math.abs(rect(each)[edge] - rect(element)[edge]) < 1,
    );
  const inLine = (edge) => shown.filter((each) => words(each) && peers(each, edge).length >= 3);
  const look = (each) => [each.tagName, each.className, css(each).font, css(each).color].join();
  const alike = labels.filter((one) => labels.filter((other) => look(other) === look(one)).length >= 3);
  const isButton = (each) => each.matches("button, .btn, .button") && words(each) && boxed(each);
  const rewritten = (element, change) => {
    const copy = element.cloneNode(true);
    ownText(copy).data = change(ownText(copy).data);
    return { html: copy.innerHTML };
  };
  const ICON = "svg, i[class*=fa-], i[class*=material-icons]";
  const labelOf = (icon) => words(icon.closest("a, button") ?? icon.parentElement).replace(words(icon), "");

  const ways = {
    "wrong-icon": {
      swapped: {
        among: shown.filter(
          (each) =>
            each.matches(ICON) &&
            rect(each).height >= 12 &&
            /^\s*\p{L}{3}.{0,22}$/u.test(labelOf(each)) &&
            !/delete|remove|trash|discard|junk|cancel|close|send|clear|leave/i.test(labelOf(each)),
        ),
        edit(icon) {
          const { name, viewBox, path } = pick(icons);
          const about = { about: `${labelOf(icon).trim()}: ${name}` };
          if (icon.matches("svg")) return { ...about, attributes: { viewBox }, html: path };
          const html = `<svg viewBox="${viewBox}" style="width:.95em;height:.95em" fill="currentColor">${path}</svg>`;
          return { ...about, attributes: { class: icon.className.replace(/fa-\S+/g, "") }, html };
        },
      },
    },
    misaligned: {
      "row shifted sideways": {
        among: inLine("x").filter((each) => rect(each).height < 90),
        edit: () => ({ style: `position:relative;left:${pick([12, 16, 20])}px` }),
      },
      "item dropped": {
        among: inLine("y").filter((each) => !each.matches("td, th")),
        edit: () => ({ style: `position:relative;top:${pick([7, 9])}px` }),
      },
      "label indented": {
        among: alike.filter(
          (one) => alike.filter((each) => look(each) === look(one) && inkOf(each).x === inkOf(one).x).length >= 3,
        ),
        edit: () => ({ style: `position:relative;left:${pick([14, 18, 24])}px` }),
      },
    },
    "wrong-language": {
      translated: {
        among: labels.filter((each) => translations[ownText(each).data.trim().toLowerCase()]),
        edit: (label) =>
          rewritten(label, (text) => text.replace(text.trim(), pick(translations[text.trim().toLowerCase()]))),
      },
    },
    stray: {
      characters: { among: labels, edit: (label) => rewritten(label, (text) => `${text} ${pick([");", '">', "}"])}`) },
      shape: {
        among: labels.filter((each) => css(each).display === "block" && rect(each).width > inkOf(each).width + 120),
        edit: () => ({
          append: `<span style="display:inline-block;margin-left:70px;${pick([
            "width:14px;height:14px;background:#d33",
            "width:46px;height:14px;border:1px solid #777",
          ])}"></span>`,
        }),
      },
      "doubled button": {
        among: shown.filter(isButton),
        edit: (button) => ({ on: button.parentElement, append: ` ${button.outerHTML}` }),
      },
    },
    "mismatched-style": {
      font: { among: alike, edit: () => ({ style: "font-family:serif" }) },
      size: { among: alike, edit: (label) => ({ style: `font-size:${Math.round(1.35 * sizeOf(label))}px` }) },
      "unstyled button": {
        among: shown.filter((each) => isButton(each) && each.matches("button")),
        edit: () => ({ style: "all:revert" }),
      },
    },
  };

  function cutChartLabel() {
    const canvases = all("canvas");
    const drawn = [...window.chartLabels].filter(([, { text, canvas }]) => /\p{L}{3}/u.test(text) && canvases[canvas]);
    const [name, { canvas, text, x, y, width, height }] = pick(
      drawn.filter(([, { canvas }]) => rect(canvases[canvas]).width > 0 && rect(canvases[canvas]).y < 1400),
    );
    const [way, across, down] = text.length > 4 ? ["end cut off", 0.55, 1] : ["lower half cut off", 1, 0.5];
    const origin = rect(canvases[canvas]);
    const box = { x: origin.x + x, y: origin.y + y, width, height };
    return { way, about: text, cutLabel: { name, across, down }, box };
  }
  if (kind === "cut-chart-label") return cutChartLabel();

  for (const [way, { among, edit }] of shuffle(Object.entries(ways[kind]))) {
    // A menu that every page has would otherwise get most of the defects.
    const inMenu = (each) => Number(Boolean(each.closest("aside, footer, #navbar, .main-header")));
    for (const target of shuffle(among).sort((a, b) => inMenu(a) - inMenu(b))) {
      const { on = target, about = words(target).slice(0, 40), ...change } = edit(target);
      if (used.includes(about.split(":")[0]) || !inSight(target)) continue;
      const mutation = { ...change, path: pathOf(on), target: pathOf(target) };
      window.applyMutation(mutation);
      const parts = [target, ...(change.append ? [on.lastElementChild] : [])].map(rect);
      const [x, y] = ["left", "top"].map((edge) => Math.min(...parts.map((part) => part[edge])));
      const [right, bottom] = ["right", "bottom"].map((edge) => Math.max(...parts.map((part) => part[edge])));
      return { way, about, mutation, box: { x, y, width: right - x, height: bottom - y } };
    }
  }
  return undefined;
};
