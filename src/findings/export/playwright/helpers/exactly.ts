/** Matches a whole name, but for spacing and the glyphs of an icon font. */
export function exactly(name: string) {
  const gap = "[\\s\\ue000-\\uf8ff]*";
  const words = name
    .replace(/…$/, "")
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return new RegExp(`^${gap}${words.join(gap)}${name.endsWith("…") ? "" : `${gap}$`}`);
}
