import type { PaintProperty } from "../../../src/core/paint-facts.js";
import type { Answer, QueryHandlers, StyleRule } from "../../../src/core/queries.js";
import type { PageLink } from "../link.js";
import type { Owner } from "./owner.js";

type Cause = Answer<"causes">[number];

const WRITTEN_AS: Record<PaintProperty, string[]> = {
  color: ["color"],
  background: ["background", "background-image", "background-color"],
  opacity: ["opacity"],
};
const SAYS_NOTHING = /^(inherit|unset|currentcolor|none|initial)?\s*(!important)?$/i;
/** What frameworks add to a selector to keep it to one component. It changes from build to build. */
const SCOPING = /\[(data-v-|data-astro-|_ng)[^\]]*\]|:where\(\.(css|svelte|astro)-[^)]*\)|\.(svelte|jsx)-\w+/g;
const REMEMBERED = 2000;

function causeAmong(rules: readonly StyleRule[], property: PaintProperty, { madeUp }: Owner): Cause {
  const setting = rules.flatMap((rule) => {
    const name = WRITTEN_AS[property].find((each) => !SAYS_NOTHING.test(rule.declarations[each] ?? ""));
    return name ? [{ ...rule, declaration: `${name}: ${rule.declarations[name]}` }] : [];
  });
  const winner = setting.find(({ declaration }) => declaration.includes("!important")) ?? setting[0];
  if (!winner) return null;
  const selector = winner.selector.replace(SCOPING, "");
  const steady = selector !== "style attribute" && !madeUp.some((name) => selector.includes(name));
  return {
    rule: `${winner.selector} { ${winner.declaration} }`,
    source: winner.source,
    steady: steady ? selector : undefined,
  };
}

/** Asking the browser for an element's rules is slow, so it is done once for elements that are alike. */
export function causeQuery(link: PageLink): QueryHandlers["causes"] {
  const known = new Map<string, Promise<Cause>>();
  return async ({ texts }) => {
    if (known.size > REMEMBERED) known.clear();
    const frames = await link.frames();
    const byFrame = await Promise.all(
      frames.map((frame) => frame.call<(Owner | null)[]>("paint", "owners", { texts })),
    );
    return Promise.all(
      texts.map(({ property }, index) => {
        const owner = byFrame.find((owners) => owners[index])?.[index];
        if (!owner || !link.styleRules) return null;
        const cause =
          known.get(owner.likeness) ??
          link.styleRules(owner.handle).then((rules) => causeAmong(rules, property, owner));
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
