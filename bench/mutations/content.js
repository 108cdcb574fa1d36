// Runs in a page. The ways to give an element a defect of content, by kind.
window.contentDefects = (page) => {
  const { rect, css, backdropOf, isInline, texts, controls, images, fixedWidth, random, pick } = page;
  const ICON =
    '<svg width="18" height="18" viewBox="0 0 18 18"><circle cx="9" cy="9" r="7" fill="currentColor"/></svg>';
  const SPINNER =
    '<style>@keyframes turn{to{transform:rotate(360deg)}}</style><span class="spinner" style="display:block;' +
    'width:22px;height:22px;border:3px solid #ccc;border-top-color:#333;border-radius:50%;animation:turn 1s linear infinite"></span>';
  const RAW = ["$NaN", "undefined", "Hello, {{user.name}}", "[object Object]", "orders.list.title", "CafÃ© menu"];

  /** `styleOf` is given a way to mix the text's colour into that behind it. */
  const faint = (styleOf) => ({
    among: texts.filter((element) => backdropOf(element) && !element.closest(":disabled,.disabled")),
    edit(element) {
      const ink = css(element).color.match(/\d+/g).map(Number);
      const mix = (share) => backdropOf(element).map((part, at) => Math.round(part + share * (ink[at] - part)));
      return { style: styleOf((share) => `rgb(${mix(share)})`) };
    },
  });
  const stretched = (across, down) => ({
    among: images.filter((image) => !/\.svg/.test(image.src)),
    edit: (image) => ({
      style: `${fixedWidth(rect(image).width * across)};height:${rect(image).height * down}px;max-height:none;object-fit:fill`,
    }),
  });
  const waiting = (html) => ({
    among: texts.filter((element) => rect(element).bottom < innerHeight - 40 && !element.closest("a,button")),
    edit: () => ({ html }),
  });

  return {
    "low-contrast": {
      "a faint colour": faint((mix) => `color:${mix(0.2 + 0.15 * random())}`),
      "low opacity": faint(() => "opacity:0.3"),
      "a gradient behind it": faint((mix) => `background:linear-gradient(90deg,${mix(0.7)},${mix(0.9)})`),
    },
    "broken-image": {
      "a missing file": { among: images, edit: () => ({ attributes: { src: "/missing/photo.png", srcset: null } }) },
      "a file that is no picture": { among: images, edit: () => ({ attributes: { src: "/", srcset: null } }) },
    },
    "distorted-image": { narrowed: stretched(0.6, 1), flattened: stretched(1, 0.6), heightened: stretched(1, 1.6) },
    "small-target": {
      "11 px square": {
        among: controls.filter((element) => !isInline(element)),
        edit: () => ({
          style: `${fixedWidth(11)};height:11px;min-height:0;padding:0;font-size:8px;line-height:1;background:#555`,
          html: "×",
        }),
      },
    },
    "unnamed-control": {
      "only an icon": {
        among: controls,
        edit: () => ({ html: ICON, attributes: { title: null, "aria-label": null, "aria-labelledby": null } }),
      },
    },
    "raw-text": { "a raw value": { among: texts, edit: () => ({ html: pick(RAW) }) } },
    "stuck-loading": { "a spinner": waiting(SPINNER), "a word": waiting("Loading…") },
    "blank-screen": {
      emptied: { among: [document.body], edit: () => ({ html: "" }) },
      hidden: { among: [document.body], edit: () => ({ style: "display:none" }) },
    },
  };
};
