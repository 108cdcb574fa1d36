/** Matches a label in any case: as the whole of a text, as whole words in it, or from the start of a word. */
export function wording(label: string, as: "whole" | "words" | "start" = "start") {
  const text = label
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/['‘’]/g, "[\\x27‘’]")
    .replace(/\s+/g, "\\s*");
  if (as === "whole") return new RegExp(`^[\\s\\ue000-\\uf8ff]*${text}[\\s\\ue000-\\uf8ff:*.…]*$`, "i");
  const end = as === "words" && /\w$/.test(label) ? "(?!\\w)" : /\d$/.test(label) ? "(?!\\d)" : "";
  return new RegExp(`${/^\w/.test(label) ? "(?<!\\w)" : ""}${text}${end}`, "i");
}
