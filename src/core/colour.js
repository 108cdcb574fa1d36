/** `top` laid over `under`, where `share` is how much of it shows. */
export function blend(top, under, share) {
    const mixed = (channel) => Math.round(top[channel] * share + under[channel] * (1 - share));
    return share === 1 ? top : [mixed(0), mixed(1), mixed(2)];
}
/** The largest difference in any channel. */
export const distance = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
export const hex = (colour) => `#${colour.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
const LINEAR = Float64Array.from({ length: 256 }, (_, level) => {
    const share = level / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});
/** Relative luminance, as WCAG 2 defines it. */
export const luminance = (red, green, blue) => 0.2126 * (LINEAR[red] ?? 0) + 0.7152 * (LINEAR[green] ?? 0) + 0.0722 * (LINEAR[blue] ?? 0);
/** From 1 to 21, between two luminances. */
export const ratioOf = (a, b) => (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
export const contrast = (a, b) => ratioOf(luminance(...a), luminance(...b));
