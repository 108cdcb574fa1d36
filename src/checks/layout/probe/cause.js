import { oneLine } from "../../../core/text.js";
/** Values that leave a size or a place to the flow, and so cause nothing. */
const HARMLESS = /^((0(px|%)?|auto|none|normal|visible|static|relative|initial|inherit|unset|100%|wrap)\s*)+(!important)?$/;
function declares({ declarations }, property) {
    const fits = ([name, value]) => property === "margin"
        ? name.startsWith("margin") && /-[\d.]/.test(value)
        : name === property || name.startsWith(`${property}-`);
    return Object.entries(declarations).find(fits);
}
/** The strongest rule that sets one of the properties that a check suspects. */
export async function causeOf(driver, { blame }) {
    for (const { handle, properties } of blame) {
        const { rules = [] } = (await driver.query("inspect", { handle })) ?? {};
        for (const property of properties) {
            const rule = rules.find((candidate) => declares(candidate, property));
            const [name, value = ""] = (rule && declares(rule, property)) ?? [];
            if (!rule || HARMLESS.test(value))
                continue;
            const text = `${oneLine(rule.selector, 100)} { ${name}: ${oneLine(value, 60)} }`;
            return { rule: rule.media ? `@media ${oneLine(rule.media, 60)} { ${text} }` : text, source: rule.source };
        }
    }
    return undefined;
}
