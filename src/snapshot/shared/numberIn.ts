/** The first number in a text, as in "-$1,299.50" or "1.299,50 €". NaN where there is none. */
export function numberIn(text: string) {
  const found = /((?<![\p{L}\p{N}])[-−])?\p{Sc}?(\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}(?!\d))*)/u.exec(text);
  const digits = found?.[2]?.replace(/\s/g, "");
  if (!digits) return Number.NaN;
  // The last mark is the decimal one, unless it only groups thousands.
  const onlyGroups = /^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3}){2,})$/.test(digits);
  const plain = onlyGroups ? digits.replace(/\D/g, "") : digits.replace(/[.,](?=.*[.,])/g, "").replace(",", ".");
  return Number(plain) * (found?.[1] ? -1 : 1);
}
