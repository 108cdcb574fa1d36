const known = new Map();
let brush;
export function canvasBrush() {
    brush ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    return brush;
}
/** Computed colours stay in their own space, such as `oklch()`, so the browser is asked what it would draw. */
function drawn(css) {
    const canvas = canvasBrush();
    if (!canvas)
        return { rgb: [0, 0, 0], alpha: 0 };
    const [slash, alpha = "1"] = /\/\s*([\d.e-]+)\s*\)$/.exec(css) ?? [];
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = "transparent";
    canvas.fillStyle = slash ? css.replace(slash, ")") : css;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, cover = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return { rgb: [red, green, blue], alpha: (Number(alpha) * cover) / 255 };
}
export function tintOf(css) {
    let tint = known.get(css);
    if (!tint) {
        const [red, green = 0, blue = 0, alpha = 1] = /^rgba?\((.*)\)$/.exec(css)?.[1]?.split(",").map(Number) ?? [];
        tint = red === undefined || Number.isNaN(red) ? drawn(css) : { rgb: [red, green, blue], alpha };
        known.set(css, tint);
    }
    return tint;
}
