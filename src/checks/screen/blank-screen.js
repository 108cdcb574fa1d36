import { distance, hex } from "../../core/colour.js";
import { boxOf, inset, intersect, roundOut } from "../../core/geometry.js";
import { quote } from "../../core/text.js";
import { toPixels } from "../../image/draw.js";
import { sightingAt } from "../facts.js";
import { pagePattern, shortAddress, textPattern } from "../keys.js";
/** Whether the app has put nothing on the screen, as far as its tree tells. A new, empty tab is not the app. */
export function isEmpty({ texts, images, controls, loaders, media }, { url, nodes }) {
    const drawn = nodes.some(({ role, visibility }) => role === "img" && visibility === "visible");
    const parts = texts.length + images.length + controls.length + loaders.length;
    return parts === 0 && !media && !drawn && !url?.startsWith("about:");
}
/** The one colour of a picture, the system's margins aside. */
export function evenColour({ raster, box }, { insets, viewport }) {
    const part = intersect(roundOut(toPixels(insets ? inset(boxOf(viewport), insets) : box, box, raster)), boxOf(raster));
    if (!part)
        return undefined;
    const colourAt = (x, y) => {
        const at = (y * raster.width + x) * 4;
        return [raster.data[at] ?? 0, raster.data[at + 1] ?? 0, raster.data[at + 2] ?? 0];
    };
    const first = colourAt(part.x + 1, part.y + 1);
    for (let y = part.y + 1; y < part.y + part.height - 1; y += 2) {
        for (let x = part.x + 1; x < part.x + part.width - 1; x += 2)
            if (distance(colourAt(x, y), first) > 6)
                return undefined;
    }
    return first;
}
export function blankScreen(facts) {
    const { blank, url, title } = facts;
    if (!blank)
        return [];
    return [
        sightingAt(facts, {}, 0.95, {
            kind: "blank-screen",
            severity: "high",
            summary: `${url ? `The page ${quote(shortAddress(url, url))}` : "The screen"} shows nothing.`,
            measured: `every pixel is ${hex(blank)}`,
            expected: "content, or a message that says why there is none",
            key: url ? pagePattern(url) : textPattern(title),
        }),
    ];
}
