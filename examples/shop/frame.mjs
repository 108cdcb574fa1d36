export const escaped = (text) => String(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
export const dollars = (amount) => `$${amount.toFixed(2)}`;

const SECTIONS = {
  "/": "Shop",
  "/classes": "Classes",
  "/story": "Our story",
  "/help": "Help",
  "/orders": "Orders",
  "/cart": "Basket",
};

/** The header and footer around every page. */
export function frame({ title, body }, { path, fixed }) {
  const links = Object.entries(SECTIONS).map(
    ([href, name]) => `<a href="${href}"${href === path ? ' aria-current="page"' : ""}>${name}</a>`,
  );
  return `<!doctype html>
<html lang="en" data-build="${fixed ? "fixed" : "broken"}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Kiln &amp; Leaf</title><link rel="icon" href="/pictures/morning-mug.svg">
<link rel="stylesheet" href="/shop.css">${fixed ? "" : '<link rel="stylesheet" href="/defects.css">'}
<script src="/shop.js" defer></script></head>
<body>
<header class="site"><span class="logo">Kiln &amp; Leaf</span><nav aria-label="Main">${links.join("")}</nav></header>
<main>${body}</main>
<footer>Kiln &amp; Leaf is proofwalk's sample shop. Nothing here is for sale.</footer>
</body></html>`;
}
