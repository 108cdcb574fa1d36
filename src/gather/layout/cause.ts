import type { LayoutCandidate } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Sighting } from "../../core/finding.js";
import type { StyleRule } from "../../core/queries.js";
import { oneLine } from "../../core/text.js";

/** Values that leave a size or a place to the flow, or only join two borders, and so cause nothing. */
const HARMLESS =
  /^((0(px|%)?|-[12]px|auto|none|normal|visible|static|relative|initial|inherit|unset|100%|wrap)\s*)+(!important)?$/;

/** Properties that are to blame only with some values: a margin that pulls, and an item that cannot shrink. */
const GUILTY: Record<string, RegExp> = {
  margin: /^margin[\w-]*:.*-[\d.]/,
  "margin-x": /^margin(-left|-right|-inline[\w-]*)?:.*-[\d.]/,
  flex: /^flex(:(none|\d+ 0\b)|-shrink:0)/,
};

function declares({ declarations }: StyleRule, property: string): [name: string, value: string] | undefined {
  const fits = ([name, value]: [string, string]) =>
    GUILTY[property]?.test(`${name}:${value}`) ?? (name === property || name.startsWith(`${property}-`));
  return Object.entries(declarations).find(fits);
}

/** The strongest rule that sets one of the properties that a check suspects. */
export async function causeOf(driver: Driver, { blame }: LayoutCandidate): Promise<Sighting["cause"]> {
  // An element may be gone by now, which loses its rule and not the finding.
  const inspect = (handle: string) => driver.query("inspect", { handle }).catch(() => undefined);
  const inspections = await Promise.all(blame.map(({ handle }) => inspect(handle)));
  for (const [index, { properties }] of blame.entries()) {
    const rules = inspections[index]?.rules ?? [];
    for (const property of properties) {
      const rule = rules.find((candidate) => declares(candidate, property));
      const [name, value = ""] = (rule && declares(rule, property)) ?? [];
      if (!rule || HARMLESS.test(value)) continue;
      const text = `${oneLine(rule.selector, 100)} { ${name}: ${oneLine(value, 60)} }`;
      return { rule: rule.media ? `@media ${oneLine(rule.media, 60)} { ${text} }` : text, source: rule.source };
    }
  }
  return undefined;
}
