// biome-ignore-all lint/performance/useDomNodeTextContent: only what is drawn counts
import type { Locator } from "@playwright/test";
import { formResult } from "../../../../snapshot/shared/formResult.js";

/** Presses a form's button, and says what the app made of the form: "accepted", "refused", or why neither is known. */
export async function submitted(button: Locator, settled: () => Promise<void>) {
  if (await button.isDisabled()) return "refused";
  const page = button.page();
  const read = (root: Element) => {
    const shown = (at: Element) => at.checkVisibility({ visibilityProperty: true });
    const textsIn = (at: Element) => (at as HTMLElement).innerText.split(/[\n\t]+/).filter((text) => text.trim());
    const typed =
      "textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=range], [type=file])";
    const form = (root as HTMLButtonElement).form ?? root.closest("dialog, [role$=dialog]") ?? document.body;
    return {
      fields: [...form.querySelectorAll<HTMLInputElement>(typed)].filter(shown).map((field) => ({
        name: field.labels?.[0]?.textContent || field.ariaLabel || field.placeholder,
        value: field.value,
        invalid: field.matches(':user-invalid, [aria-invalid="true"]'),
        secure: field.type === "password",
      })),
      texts: textsIn(document.body),
      alerts: [...document.querySelectorAll("[role^=alert], [role=status], [aria-live]")]
        .filter(shown)
        .flatMap(textsIn),
    };
  };
  const before = await button.evaluate(read);
  const messages: string[] = [];
  let wrote = false;
  page.on("response", (response) => {
    wrote ||= response.request().method() !== "GET" && response.status() < 400;
  });
  page.on("dialog", (dialog) => {
    messages.push(dialog.message());
    dialog.accept().catch(() => {});
  });
  await button.click();
  await settled();
  const after =
    messages.length > 0
      ? { ...before, texts: [...before.texts, ...messages], alerts: messages }
      : await page.locator("body").evaluate(read);
  const { is, why, text = "" } = formResult(before, after);
  return is === "ignored" && !wrote ? "refused" : is === "accepted" || is === "refused" ? is : `${why} ${text}`;
}
