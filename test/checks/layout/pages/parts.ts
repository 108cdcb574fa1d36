export const WORDS = "The quick brown fox jumps over the lazy dog and keeps on running through the quiet valley.";

export function picture(width, height, attributes = "", colour = "teal") {
  const svg = `<svg xmlns='http://www.w3.org/2000/svg' width='${width}' height='${height}'><rect width='100%25' height='100%25' fill='${colour}'/></svg>`;
  return `<img alt="" src="data:image/svg+xml,${svg}" ${attributes}>`;
}

export const TALL = '<div style="height:900px"></div>';

export const inShadow = (html) => `<div><template shadowrootmode="open">${html}</template></div>`;
export const inFrame = (html) =>
  `<iframe width="500" height="250" srcdoc="${`<!doctype html>${html}`.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"></iframe>`;

export const CARD = "width:200px;padding:12px;border:1px solid #999";
export const RTL = '<script>document.dir="rtl"</script>';
export const times = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join("");
