import { CHECKS } from "../checks.js";
import { readLayout } from "../scene/layout.js";
import { wrapCounts } from "../stray-wrap.js";
export const defectOf = ({ kind, key }) => `${kind} ${key}`;
export const gravity = ({ size, share }) => size * (0.25 + share);
export function survey(scenes) {
    const layouts = scenes.map((scene, index) => readLayout(scene, index === 0));
    const all = layouts.flatMap((layout) => CHECKS.flatMap((check) => check.propose(layout)));
    const suspects = new Map();
    for (const suspect of all.sort((a, b) => gravity(b) - gravity(a))) {
        const others = suspects.get(defectOf(suspect));
        if (others)
            others.push(suspect);
        else
            suspects.set(defectOf(suspect), [suspect]);
    }
    return {
        suspects,
        wrapped: new Map(layouts.flatMap(wrapCounts)),
        parts: scenes.reduce((sum, scene) => sum + scene.parts.length, 0),
        cut: scenes.some((scene) => scene.cut),
    };
}
