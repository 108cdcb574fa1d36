import type { PaintProperty } from "../../../src/core/paint-facts.js";
import type { Answer, PaintCapability, StyleRule } from "../../../src/core/queries.js";
import { oneLine } from "../../../src/core/text.js";
import type { FrameLink, PageLink } from "../link.js";
import { type Owner, WRITTEN_AS } from "./owner.js";

type PaintCause = Answer<"causes">[number];
/** The rules of an element, then of each of its ancestors. */
type Levels = readonly StyleRule[][];

const SAYS_NOTHING = /^(inherit|unset|currentcolor|none|initial)?\s*(!important)?$/i;
/** What frameworks add to a selector to keep it to one component. It changes from build to build. */
const SCOPING = /\[(data-v-|data-astro-|_ng)[^\]]*\]|:where\(\.(css|svelte|astro)-[^)]*\)|\.(svelte|jsx)-\w+/g;
const REMEMBERED = 2000;

/** A variable that is set here is a token of the theme. The rules that choose it are named, and are one cause. */
const THEME = /(^|, )(:root|:host|html|body)\b|theme|\.(dark|light)$/;
const MOST_HOPS = 4;

type DeclaredValue = StyleRule & { name: string; value: string; token?: string };

/**
 * The declaration that decides, on the nearest of the first `reach` elements that has one.
 * `.btn { color: var(--btn-color) }` serves every sort of button, so the rule that sets the variable is taken instead.
 */
function decider(levels: Levels, names: readonly string[], reach = levels.length, hops = 0): DeclaredValue | undefined {
  for (const [level, rules] of levels.slice(0, reach).entries()) {
    const setting = rules.flatMap((rule) => {
      const name = names.find((each) => each in rule.declarations);
      return name ? [{ ...rule, name, value: rule.declarations[name] ?? "" }] : [];
    });
    const winner = setting.find(({ value }) => value.includes("!important")) ?? setting[0];
    if (!winner || SAYS_NOTHING.test(winner.value.trim())) continue;
    const [, variable, fallback] = /^var\(\s*(--[\w-]+)\s*(,)?/.exec(winner.value) ?? [];
    if (!variable || hops === MOST_HOPS) return winner;
    const setter = decider(levels.slice(level), [variable], undefined, hops + 1);
    if (setter) return THEME.test(setter.selector) ? { ...winner, token: variable } : setter;
    if (fallback) return winner;
  }
  return undefined;
}

function causeAmong(levels: Levels, property: PaintProperty, { madeUp, reach }: Owner): PaintCause {
  const winner = decider(levels, WRITTEN_AS[property], reach);
  if (!winner) return null;
  const selector = (winner.list ?? winner.selector).replace(SCOPING, "");
  const steady = selector !== "style attribute" && !madeUp.some((name) => selector.includes(name));
  return {
    rule: `${oneLine(winner.selector, 120)} { ${winner.name}: ${oneLine(winner.value, 100)} }`,
    source: winner.source,
    steady: winner.token ?? (steady ? selector : undefined),
  };
}

const causesByBrowser = new WeakMap<object, Map<string, Promise<PaintCause>>>();

/**
 * Asking the browser for an element's rules takes up to a tenth of a second. So it is done once for elements that are
 * alike, and once for those on which the same rules set the property.
 */
export function causeQuery(link: PageLink, frames: () => FrameLink[]): PaintCapability["causes"] {
  const { browser = link, styleRules } = link;
  const known = causesByBrowser.get(browser) ?? new Map<string, Promise<PaintCause>>();
  causesByBrowser.set(browser, known);
  const askFrames = async <T>(method: string, ask: unknown): Promise<(index: number) => T | undefined> => {
    const answers = await Promise.all(frames().map((frame) => frame.call<T[]>("paint", method, ask).catch(() => [])));
    return (index) => answers.find((each) => each[index])?.[index];
  };
  return async ({ texts }) => {
    if (!styleRules) return texts.map(() => null);
    if (known.size > REMEMBERED) known.clear();
    const ownerAt = await askFrames<Owner>("owners", { texts });
    const unknown = texts.flatMap(({ property }, index) => {
      const owner = ownerAt(index);
      return owner && !known.has(owner.likeness) ? { owner, property } : [];
    });
    const keyAt = unknown.length > 0 ? await askFrames<string>("ruleKeys", unknown) : undefined;
    for (const [index, { owner, property }] of unknown.entries()) {
      const keys = [keyAt?.(index) ?? owner.likeness, owner.likeness] as const;
      const cause =
        known.get(keys[0]) ?? styleRules(owner.handle).then((levels) => causeAmong(levels, property, owner));
      for (const key of keys) known.set(key, cause);
      // The element may have gone. The next one like it gets its own try.
      cause.catch(() => keys.map((key) => known.delete(key)));
    }
    return Promise.all(texts.map((_, index) => known.get(ownerAt(index)?.likeness ?? "")?.catch(() => null) ?? null));
  };
}
