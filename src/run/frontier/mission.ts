import { fold } from "../../core/text.js";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** Two words that begin with so many of the same letters are taken for forms of one word. */
const STEM = 5;

/** Words that say what to do rather than where, and the commonest little words. */
const IDLE = new Set(
  `find look check test explore try verify make sure visual issue issues bug bugs problem problems error errors broken
  wrong anything everything page pages screen screens app site flow the and for with that this any all are from into
  finn sjekk feil visuelle problemer siden med som det den finde prufe fehler probleme seite der die das und auf mit
  trouve trouver cherche problemes erreurs dans les des une sur busca encuentra problemas errores pagina los las del
  con por para nella найди найти ошибки проблемы 問題 问题 確認 检查 查找 ページ 页面`.split(/\s+/),
);

/** Accents go from Latin letters only: in other scripts a mark makes another letter. */
const plain = (text: string): string =>
  fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"))
    .normalize("NFD")
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .normalize("NFC");

function sameWord(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < 4) return long === short || long === `${short}s`;
  const stem = short.slice(0, Math.max(STEM, short.length - 2));
  // "kurv" is in "handlekurven", as a compound's last part.
  return long.startsWith(stem) || (long.length - short.length >= 4 && long.includes(short));
}

/** Matches a mission's words. It does not understand them. */
export class MissionMatcher {
  readonly words: string[];

  constructor(text: string) {
    const all = text
      ? new Intl.Segmenter(undefined, { granularity: "word" }).segment(plain(text).replace(/[-_/.]/g, " "))
      : [];
    const segments = [...all].filter((part) => part.isWordLike);
    const telling = (word: string): boolean =>
      UNSPACED.test(word) ? !/^\p{sc=Hiragana}{1,2}$/u.test(word) && word.length > 1 : word.length > 2;
    this.words = [...new Set(segments.map((part) => part.segment))].filter((word) => telling(word) && !IDLE.has(word));
  }

  /** From 0, for a text with none of the mission's words, towards 1. */
  match(text: string): number {
    if (this.words.length === 0) return 0;
    const folded = plain(text.slice(0, 300));
    const parts = folded.split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);
    // "Check out" is "checkout".
    const words = [...parts, ...parts.slice(1).map((part, before) => `${parts[before]}${part}`)];
    const found = (wanted: string): boolean => {
      if (!UNSPACED.test(wanted))
        return words.some((word, at) => (at < parts.length ? sameWord(word, wanted) : word === wanted));
      // Korean joins its particles to the word.
      return folded.includes(wanted) || parts.some((part) => part.length > 1 && wanted.startsWith(part));
    };
    return 1 - 0.3 ** this.words.filter(found).length;
  }
}
