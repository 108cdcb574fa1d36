const TOKEN = /(\[(?:\\.|[^\]\\])*\]|\\.|[^\\[])(\{\d+(?:,\d*)?\}|[*+?])?\??/gs;
const TRIED = [..."1Aa2BbXx0-_ .@+/"];
const LONGEST = 64;

function characterFor(token: string): string {
  if (token.length === 1) return token === "." ? "a" : token;
  const pattern = new RegExp(`^${token}$`);
  return [...TRIED, ...token].find((character) => pattern.test(character)) ?? "";
}

function timesFor(quantifier = ""): number {
  if (quantifier.startsWith("{")) return Math.min(LONGEST, Number.parseInt(quantifier.slice(1), 10));
  return { "": 1, "?": 0, "*": 0, "+": 3 }[quantifier] ?? 1;
}

/**
 * A text that a field's `pattern` is likely to take, for the plain patterns that forms have, such as `[A-Z]{2}\d{4}`.
 * The whole pattern is never run here, since one from an app can take for ever.
 */
export function sampleOf(pattern: string): string | undefined {
  if (pattern.length > 200 || /\(\?[=!<]/.test(pattern)) return undefined;
  try {
    const groups = [{ text: "", chosen: false }];
    for (const [, token = "", quantifier] of pattern.matchAll(TOKEN)) {
      const closed = token === ")" && groups.length > 1 ? groups.pop() : undefined;
      const group = groups.at(-1);
      if (token === "(") groups.push({ text: "", chosen: group?.chosen ?? false });
      else if (!group || group.chosen || token === "^" || token === "$") continue;
      else if (token === "|") group.chosen = true;
      else group.text += (closed?.text.replace(/^:/, "") ?? characterFor(token)).repeat(timesFor(quantifier));
      if ((group?.text.length ?? 0) > LONGEST) return undefined;
    }
    return groups[0]?.text || undefined;
  } catch {
    return undefined;
  }
}
