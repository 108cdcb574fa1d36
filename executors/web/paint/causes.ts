import type { PaintProperty } from "../../../src/core/paint-facts.js";
import type { Answer, PaintCapability, StyleRule } from "../../../src/core/queries.js";
import { oneLine } from "../../../src/core/text.js";
import type { FrameLink, PageLink } from "../link.js";
import type { Owner } from "./owner.js";

type PaintCause = Answer<"causes">[number];
/** The rules of an element, then of each of its ancestors. */
type Levels = readonly StyleRule[][];

const WRITTEN_AS: Record<PaintProperty, string[]> = {
  color: ["color"],
  background: ["background-color", "background"],
  picture: ["background-image", "background"],
  opacity: ["opacity"],
};
const SAYS_NOTHING = /^(inherit|unset|currentcolor|none|initial)?\s*(!important)?$/i;
/** What frameworks add to a selector to keep it to one component. It changes from build to build. */
const SCOPING = /\[(data-v-|data-astro-|_ng)[^\]]*\]|:where\(\.(css|svelte|astro)-[^)]*\)|\.(svelte|jsx)-\w+/g;
const REMEMBERED = 2000;

/** A variable that is set here is a token of the theme. The rules that choose it are named, and are one cause. */
const THEME = /(^|, )(:root|:host|html|body)\b|theme|\.(dark|light)$/;
const MOST_HOPS = 4;

type Declared = StyleRule & { name: string; value: string; token?: string };

/**
 * The declaration that decides, on the nearest of the first `reach` elements that has one.
 * `.btn { color: var(--btn-color) }` serves every sort of button, so the rule that sets the variable is taken instead.
 */
function decider(levels: Levels, names: readonly string[], reach = levels.length, hops = 0): Declared | undefined {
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

/** Asking the browser for an element's rules is slow, so it is done once for elements that are alike. */
export function causeQuery(link: PageLink, frames: () => FrameLink[]): PaintCapability["causes"] {
  const { browser = link } = link;
  const known = causesByBrowser.get(browser) ?? new Map<string, Promise<PaintCause>>();
  causesByBrowser.set(browser, known);
  return async ({ texts }) => {
    if (known.size > REMEMBERED) known.clear();
    const byFrame = await Promise.all(
      frames().map((frame) => frame.call<(Owner | null)[]>("paint", "owners", { texts }).catch(() => [])),
    );
    return Promise.all(
      texts.map(({ property }, index) => {
        const owner = byFrame.find((owners) => owners[index])?.[index];
        if (!owner || !link.styleRules) return null;
        const cause =
          known.get(owner.likeness) ??
          link.styleRules(owner.handle).then((levels) => causeAmong(levels, property, owner));
        known.set(owner.likeness, cause);
        // The element may have gone. The next one like it gets its own try.
        return cause.catch(() => {
          known.delete(owner.likeness);
          return null;
        });
      }),
    );
  };
}
