/** How many levels above an element its row or card is. */
export function levelsToCard(start: Element) {
  const chain: Element[] = [];
  for (let at: Element | null = start; at && !/^(body|main)$/.test(at.localName); at = at.parentElement) chain.push(at);
  const row = chain.findIndex((at) => at.matches("tr, [role=row]"));
  if (row >= 0) return row;
  const hasMore = (at: Element) =>
    at.textContent?.trim() !== start.textContent?.trim() ||
    [...at.querySelectorAll("a, button, input, select, textarea")].some((it) => !it.contains(start) && it !== start);
  const shape = (at: Element | null) =>
    `${at?.localName} ${at?.firstElementChild?.localName} ${at?.firstElementChild?.getAttribute("class")}`;
  const isCard = (at: Element) => {
    const named =
      "li, article, section, form, fieldset, dialog, [role=listitem], [role=article], [role$=dialog], [role=group]";
    const { borderTopWidth, borderLeftWidth, borderRightWidth, boxShadow } = getComputedStyle(at);
    const outlined = boxShadow !== "none" || ![borderTopWidth, borderLeftWidth, borderRightWidth].includes("0px");
    const repeated = [at.previousElementSibling, at.nextElementSibling].some(
      (other) => shape(other) === shape(at) && other?.getAttribute("class") === at.getAttribute("class"),
    );
    return at.matches(named) || outlined || repeated;
  };
  const card = chain.findIndex((at) => hasMore(at) && isCard(at));
  return card >= 0 ? card : Math.max(0, chain.findIndex(hasMore));
}
