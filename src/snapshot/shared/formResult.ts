/** What an app made of a form, from the screens before and after its button was pressed. */
export function formResult(before: FormScreen, after: FormScreen) {
  const refusal =
    /\b(required|invalid|must|should|cannot|unable|errors?|failed|already|not|missing|incorrect|wrong|exceeds?|denied|too \w+|at (least|most)|please (enter|select|fill|provide|choose|add|check|correct|fix|accept|agree|use|sign|log))\b|n['’]t\b/i;
  const success =
    /\b(success\w*|saved|created|added|updated|submitted|posted|published|sent|received|confirmed|booked|thanks?|welcome)\b/i;
  const entered = before.fields.filter(({ value, secure }) => value.trim() && !secure).map(({ value }) => value.trim());
  const old = [...before.texts];
  const came = after.texts.filter((text) => !old.includes(text) || !old.splice(old.indexOf(text), 1));
  // What was typed may hold any word.
  const ownWords = (text: string) =>
    entered.reduce((rest, value) => (value.length > 2 ? rest.replaceAll(value, " ") : rest), text);
  const error = came.find((text) => refusal.test(ownWords(text)));
  const praise = came.find((text) => success.test(ownWords(text)) && !refusal.test(ownWords(text)));
  const echo = came.find((text) => entered.some((value) => text.includes(value)));
  const result = (is: "accepted" | "refused" | "ignored" | "broken" | "unclear", why: string, text?: string) => ({
    is,
    why,
    text,
  });

  const left = after.fields.filter(({ name }) => before.fields.some((field) => field.name === name));
  if (left.length * 2 < before.fields.length || (before.fields.length === 0 && after.texts.length === 0)) {
    const alert = after.alerts.find((text) => came.includes(text) && refusal.test(ownWords(text)));
    if (after.texts.length === 0) return result("broken", "the page went blank");
    if (praise) return result("accepted", "the form went away, and the app says", praise);
    if (alert) return result("refused", "the app says", alert);
    if (error && !echo && after.texts.length <= 6) return result("broken", "the page says", error);
    return result("accepted", "the form went away");
  }
  const kept = entered.every((value) => left.some((field) => field.value.trim() === value));
  const invalid = kept ? left.find((field) => field.invalid) : undefined;
  if (praise && (!error || !kept)) return result("accepted", "the app says", praise);
  if (error && !praise && (kept || !echo || echo === error)) return result("refused", "the app says", error);
  if (invalid) return result("refused", "a field is marked as invalid:", invalid.name);
  if (echo && !(kept && (error || entered.every((value) => value.length <= 2 || !echo.includes(value)))))
    return result("accepted", "the app now shows", echo);
  if (kept && came.length === 0) return result("ignored", "nothing came of it");
  return result("unclear", came[0] ? "all that tells is" : "the fields were changed, and nothing else", came[0]);
}

export interface FormScreen {
  /** The fields that take typed text: before the press those of the form, and after it all. */
  fields: { name: string; value: string; invalid?: boolean; secure?: boolean }[];
  texts: string[];
  /** Those of the texts that stand in an alert or a toast. */
  alerts: string[];
}
