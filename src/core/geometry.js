// Every length is in points (CSS pixels on the web), measured from the top left of the viewport or window.
export const right = (box) => box.x + box.width;
export const bottom = (box) => box.y + box.height;
export const area = (size) => Math.max(0, size.width) * Math.max(0, size.height);
export const centre = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
export const boxOf = (size) => ({ x: 0, y: 0, width: size.width, height: size.height });
export function contains(box, point) {
    return point.x >= box.x && point.x < right(box) && point.y >= box.y && point.y < bottom(box);
}
export function encloses(outer, inner, tolerance = 0) {
    return (inner.x >= outer.x - tolerance &&
        inner.y >= outer.y - tolerance &&
        right(inner) <= right(outer) + tolerance &&
        bottom(inner) <= bottom(outer) + tolerance);
}
export function intersect(a, b) {
    const x = Math.max(a.x, b.x);
    const y = Math.max(a.y, b.y);
    const width = Math.min(right(a), right(b)) - x;
    const height = Math.min(bottom(a), bottom(b)) - y;
    return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
export function overlapArea(a, b) {
    const shared = intersect(a, b);
    return shared ? area(shared) : 0;
}
export function union(a, b) {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
}
export function grow(box, by) {
    return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}
export function inset(box, by) {
    return {
        x: box.x + by.left,
        y: box.y + by.top,
        width: box.width - by.left - by.right,
        height: box.height - by.top - by.bottom,
    };
}
export function shift(box, dx, dy) {
    return { x: box.x + dx, y: box.y + dy, width: box.width, height: box.height };
}
export function scaleBox(box, by) {
    return { x: box.x * by, y: box.y * by, width: box.width * by, height: box.height * by };
}
/** The smallest box on whole numbers that holds `box`. */
export function roundOut(box) {
    const x = Math.floor(box.x);
    const y = Math.floor(box.y);
    return { x, y, width: Math.ceil(right(box)) - x, height: Math.ceil(bottom(box)) - y };
}
/** Zero for a point inside the box. */
export function distanceTo(box, point) {
    const dx = Math.max(box.x - point.x, 0, point.x - right(box));
    const dy = Math.max(box.y - point.y, 0, point.y - bottom(box));
    return Math.hypot(dx, dy);
}
