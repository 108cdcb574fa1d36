/** Runs in the page. Puts each text into two `font` elements, now and as it comes, as Chrome's translator does. */
export function wrapAsTranslated(): boolean {
  if (document.querySelector('meta[name="google"][content="notranslate"]')) return false;
  const leftAlone =
    'font, script, style, textarea, select, svg, code, [contenteditable], [translate="no"], .notranslate';
  const wrap = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Node[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!/\p{L}/u.test(text.nodeValue ?? "") || text.parentElement?.closest(leftAlone)) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).textContent = text.nodeValue;
      text.parentNode?.replaceChild(font, text);
    }
  };
  wrap();
  new MutationObserver(wrap).observe(document.body, { childList: true, subtree: true });
  return document.querySelector("font font") !== null;
}
