/**
 * The only script of report.html. It holds nothing of the run and writes no markup. Without it, all of a finding's
 * pictures show at once, and the buttons stay hidden.
 */
export const SCRIPT = `
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

for (const pictures of all(".pictures:has(.buttons)")) {
  const figures = all("figure", pictures);
  let shown = figures.length - 1;
  const move = (by) => {
    shown = (shown + by + figures.length) % figures.length;
    for (const [index, figure] of figures.entries()) figure.hidden = index !== shown;
    pictures.querySelector("output").textContent = shown + 1 + " of " + figures.length;
  };
  for (const button of all("button", pictures)) button.addEventListener("click", () => move(Number(button.value)));
  move(0);
}

for (const button of all("button[data-copy]")) {
  button.addEventListener("click", async () => {
    const card = button.closest(".finding");
    const field = card.querySelector("textarea." + button.dataset.copy);
    const status = card.querySelector(".copied");
    try {
      await navigator.clipboard.writeText(field.value);
      status.textContent = "Copied the " + button.dataset.copy + ".";
    } catch {
      field.hidden = false;
      field.select();
      status.textContent = "The browser keeps the clipboard closed. Copy the selected text.";
    }
  });
}

document.querySelector(".filters")?.addEventListener("change", () => {
  const matches = (card) => getComputedStyle(card).display !== "none";
  for (const group of all("#findings .group")) {
    group.hidden = !all(".finding", group).some(matches);
    if (group.matches("details") && all("#findings .filters :checked:not([id$=-all])").length > 0) group.open = true;
  }
  document.querySelector(".no-match").hidden = all("#findings .finding").some(matches);
});

for (const buttons of all(".buttons")) buttons.hidden = false;
`;
