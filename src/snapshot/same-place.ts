// A check that sees nothing proves something only on the screen where the defect was. This tells whether it is that
// screen, with other data and a few other words, or a login form, an error page or an empty state at its address.
import type { Content } from "../core/content.js";
import type { Observation, UiNode } from "../core/observation.js";
import { count, quote } from "../core/text.js";
import { likeness, nodesOfScreen, wording } from "./identity.js";
import { isLoginAddress, loginFormOn } from "./login-form.js";
import { type Notice, noticesIn } from "./notices.js";
import { treeOf } from "./tree.js";

/** A screen as a report has it. An older report has no content. */
export interface Described {
  title: string;
  url?: string;
  content?: Content;
}

export interface Expected {
  /** The texts of the elements at fault, which a fix may change or remove. */
  own?: readonly string[];
  /** The earlier screen was wrong as a whole, such as a blank one, so the mended one need not be like it. */
  broken?: boolean;
  /** What was at fault is known to have been checked, so it does not matter that some list is empty. */
  mayBeEmpty?: boolean;
}

const FRAME = /^(banner|navigation|contentinfo|complementary|menubar)$/;
const ITEM = /^(listitem|cell|gridcell|rowheader|article|option|treeitem)$/;
/** So many elements that look alike are a list, whatever their markup. */
const REPEATED = 3;
const MOST_TEXTS = 100;
/** The share of its texts that a screen must have kept. */
const KEPT = 0.6;
/** A page that only gives notice of something has no more texts than this. */
const SHORT = 6;

function contentOf(observation: Observation): Content {
  const tree = treeOf(observation);
  const isIn = (node: UiNode, roles: RegExp) => [node, ...tree.ancestors(node)].some(({ role }) => roles.test(role));
  const shown = nodesOfScreen(observation, true);
  const worded = shown.filter(({ name }) => /\p{L}/u.test(name));
  const inside = worded.filter((node) => !isIn(node, FRAME) || (node.role === "heading" && node.level === 1));
  const lookOf = ({ role, tag, parent, box }: UiNode) =>
    `${tree.get(parent)?.role} ${role} ${tag} ${Math.round(box.height)}`;
  const looks = new Map<string, number>();
  for (const node of inside) looks.set(lookOf(node), (looks.get(lookOf(node)) ?? 0) + 1);
  const partOf = (node: UiNode): keyof Content => {
    if (node.role === "link") return "links";
    const repeated = !node.actionable && node.role !== "columnheader" && (looks.get(lookOf(node)) ?? 0) >= REPEATED;
    if (node.level !== 1 && (repeated || isIn(node, ITEM))) return "items";
    return node.role === "heading" ? "headings" : "texts";
  };
  const [headings = [], items = [], links = [], texts = []] = ["headings", "items", "links", "texts"].map((part) => {
    const said = inside.filter((node) => partOf(node) === part).map(({ name }) => wording(name).slice(0, 200));
    return [...new Set(said)].slice(0, MOST_TEXTS);
  });
  return { headings, items, links, texts, ...(loginFormOn(observation) && { login: true }) };
}

export function describeScreen(observation: Observation): Described & { content: Content } {
  return { title: observation.title, url: observation.url, content: contentOf(observation) };
}

const NOTHING: Content = { headings: [], items: [], links: [], texts: [] };
const proseOf = ({ headings, items, texts }: Content): string[] => [...headings, ...texts, ...items];
const allOf = (content: Content): string[] => [...proseOf(content), ...content.links];
const wordsOf = (text: string) => new Set(text.match(/\p{L}+/gu));
const pathOf = ({ url }: Described): string => wording(url?.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, "") ?? "");

/** The texts of `content` that `other` does not have, not even with a word or two changed. */
function without(content: Content, other: readonly string[]): Content {
  const [exact, words] = [new Set(other), other.map(wordsOf)];
  const isMissing = (text: string): boolean => {
    const own = wordsOf(text);
    return !exact.has(text) && !words.some((each) => likeness(own, each) >= 0.5);
  };
  return only(content, isMissing);
}

function only({ headings, items, links, texts }: Content, wanted: (text: string) => boolean): Content {
  const [a = [], b = [], c = [], d = []] = [headings, items, links, texts].map((part) => part.filter(wanted));
  return { headings: a, items: b, links: c, texts: d };
}

/** What `now` announces and `then` did not. On a full page, only its title and headings speak for the whole. */
export function newNotices(then: Described, now: Described): Notice[] {
  const [old, fresh] = [then.content ?? NOTHING, now.content ?? NOTHING];
  const said = new Set([wording(then.title), ...allOf(old)]);
  const added = only(fresh, (text) => !said.has(text));
  const short = proseOf(added).length <= SHORT;
  const lines = [wording(now.title), ...(short ? proseOf(added) : added.headings.slice(0, 1))];
  const notices = lines.filter((line) => !said.has(line)).flatMap(noticesIn);
  if (/^(error )?404\b/i.test(now.title) && now.title !== then.title) notices.push("a not-found page");
  const loses = said.size <= 2 || proseOf(without(old, allOf(fresh))).length > 0;
  const sentToLogin = isLoginAddress(now.url) && !isLoginAddress(then.url);
  if (sentToLogin || (fresh.login && (short || loses))) notices.unshift("a login form");
  // A page that had such a name before is at home with these words, and a cookie banner hides nothing.
  const usual = [pathOf(then), wording(then.title), ...old.headings].flatMap(noticesIn);
  const isUsual = (notice: Notice) =>
    (notice === "a login form" && (old.login || usual.includes(notice))) || (notice === "a consent wall" && !loses);
  return notices.filter((notice) => !isUsual(notice));
}

/** Whether too much of `old` is missing, with nothing of its kind in its place. */
function isReplaced(old: Content, lost: Content, gained: Content): boolean {
  const fixed = ({ headings, texts }: Content): number => headings.length + texts.length;
  const [losses, gains] = [proseOf(lost).length, proseOf(gained).length];
  const emptied = (part: "items" | "links"): boolean => {
    const [had, gone] = [old[part].length, lost[part].length];
    if (gone <= had * (1 - KEPT) || gained[part].length >= Math.min(2, gone)) return false;
    return part === "items" ? gone === had || gains > fixed(lost) : gone > 1 && gains > losses;
  };
  const kept = proseOf(old).length - losses;
  const underOtherHeading = lost.headings.length > 0 && (kept === 0 || (losses > 1 && gains <= SHORT));
  const mostlyGone = fixed(lost) > (fixed(old) + old.items.length - lost.items.length) * (1 - KEPT);
  const shrunk = fixed(lost) >= REPEATED && gains > 0 && gains * 2 <= fixed(lost);
  const nothingKept = allOf(lost).length > 0 && allOf(lost).length === allOf(old).length;
  return emptied("items") || emptied("links") || underOtherHeading || mostlyGone || shrunk || nothingKept;
}

const isSymptom = (text: string): boolean => noticesIn(text).some((name) => /error|not-found|loading/.test(name));

/** The content that a fix has no reason to touch. */
function soundPart({ content = NOTHING }: Described, expected: Expected): Content {
  const own = expected.own?.map((text) => wording(text)).filter((text) => /\p{L}/u.test(text)) ?? [];
  return only(content, (text) => !isSymptom(text) && !own.some((part) => part.includes(text) || text.includes(part)));
}

export const missingTexts = (then: Described, now: Described, expected: Expected): string[] =>
  allOf(without(soundPart(then, expected), allOf(now.content ?? NOTHING)));

export function missingWords(texts: readonly string[]): string {
  const sample = texts.slice(0, 2).map((text) => quote(text, 40));
  return `${count(texts.length, "text")} of the earlier screen cannot be found, such as ${sample.join(" and ")}`;
}

/** Why `now` is not the screen that `then` was, or undefined if it is. Where there is content, the address may differ. */
export function whyElsewhere(then: Described, now: Described, expected: Expected = {}): string | undefined {
  const [before, fresh] = [then.content ?? NOTHING, now.content ?? NOTHING];
  const another = `another screen is there, ${quote(now.title, 60)}`;
  const notice = newNotices(then, now).find((name) => !(expected.mayBeEmpty && name === "an empty state"));
  if (notice) return `${another}: it looks like ${notice}`;

  const sameTitle = likeness(wordsOf(wording(then.title)), wordsOf(wording(now.title))) > 0.5;
  const old = soundPart(then, expected);
  const lost = without(old, allOf(fresh));
  // An error page that has given way to something else under the same title has nothing to compare.
  const wasError = sameTitle && before.headings.slice(0, 1).some(isSymptom) && proseOf(before).length <= SHORT;
  if (!expected.broken && allOf(old).length > 0 && !(wasError && allOf(lost).length > 0)) {
    const replaced = isReplaced(old, lost, without(fresh, allOf(before)));
    return replaced ? `${another}: ${missingWords(allOf(lost))}` : undefined;
  }

  // A build under another path, such as a preview, has the same pages below it.
  if (then.url && !pathOf(now).endsWith(pathOf(then))) return `the steps lead to ${quote(now.url ?? now.title)}`;
  // An app that shows nothing may not have set its title yet.
  if (!expected.broken) return sameTitle || (then.content && allOf(before).every(isSymptom)) ? undefined : another;
  const still = proseOf(fresh).length <= SHORT && [wording(now.title), ...proseOf(fresh)].find(isSymptom);
  return still ? `the screen says ${quote(still, 60)}` : undefined;
}

/** As `whyElsewhere`, for two observations. */
export const whyNotSamePlace = (then: Observation, now: Observation, expected?: Expected): string | undefined =>
  whyElsewhere(describeScreen(then), describeScreen(now), expected);
