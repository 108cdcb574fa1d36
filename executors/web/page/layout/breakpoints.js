import { allRoots } from "../dom/flat-tree.js";
/** Those of the common frameworks, for a style sheet that may not be read. */
const USUAL = [480, 576, 600, 640, 768, 900, 960, 992, 1024, 1200, 1280];
const LENGTH = /([\d.]+)(px|r?em)/g;
/** The widths at which a media condition may turn: on both sides of each length that bounds a width in it. */
function turnsOf(condition) {
    return condition
        .split(/[()]/)
        .filter((feature) => feature.includes("width"))
        .flatMap((feature) => [...feature.matchAll(LENGTH)].flatMap(([, amount, unit]) => {
        const pixels = Number(amount) * (unit === "px" ? 1 : 16);
        const [from, after] = [Math.ceil(pixels), Math.floor(pixels) + 1];
        if (feature.includes("min-"))
            return [from];
        return feature.includes("max-") ? [after] : [from, after];
    }));
}
export function breakpoints() {
    const conditions = new Set();
    let unreadable = false;
    const readRules = (rules) => {
        for (const rule of rules) {
            if (rule instanceof CSSMediaRule)
                conditions.add(rule.media.mediaText);
            if (rule instanceof CSSImportRule && rule.styleSheet)
                readSheet(rule.styleSheet);
            else if ("cssRules" in rule)
                readRules(rule.cssRules);
        }
    };
    const readSheet = (sheet) => {
        conditions.add(sheet.media.mediaText);
        try {
            readRules(sheet.cssRules);
        }
        catch {
            unreadable = true;
        }
    };
    const sheets = allRoots().flatMap((root) => [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])]);
    for (const sheet of new Set(sheets))
        readSheet(sheet);
    return [...new Set([...[...conditions].flatMap(turnsOf), ...(unreadable ? USUAL : [])])];
}
