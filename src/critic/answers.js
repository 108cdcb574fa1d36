import { z } from "zod";
import { SEVERITIES } from "../core/finding.js";
import { intersect } from "../core/geometry.js";
import { offsetInApp } from "../models/picture.js";
import { objectSchema } from "../models/vision.js";
import { LEAD_KINDS, leadFields } from "./lead.js";
const string = { type: "string" };
const corners = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const findings = z.object({ findings: z.array(z.object({ ...leadFields, box: corners })) });
export const FINDINGS = {
    name: "findings",
    schema: objectSchema({
        findings: {
            type: "array",
            items: objectSchema({
                summary: string,
                expected: string,
                quote: string,
                kind: { ...string, enum: LEAD_KINDS },
                severity: { ...string, enum: SEVERITIES },
                box: { type: "array", items: { type: "number" } },
            }),
        },
    }),
    check: findings,
};
export const SECOND_LOOK = {
    name: "second_look",
    schema: objectSchema({ reads: string, reason: string, confirmed: { type: "boolean" } }),
    check: z.object({ reads: z.string().catch(""), confirmed: z.boolean() }),
};
export function boxWords({ units, first }, { width, height }) {
    const order = first === "x" ? "[left, top, right, bottom]" : "[ymin, xmin, ymax, xmax]";
    return `${order}, ${units === "grid" ? "from 0 to 1000 along each side" : `in pixels of the ${width}x${height} picture`}`;
}
/** The part of the app in a model's box. Undefined for one that is empty or outside the picture. */
export function boxInApp([a, b, c, d], style, frame) {
    const corner = (p, q) => offsetInApp(frame, style.first === "x" ? { x: p, y: q } : { x: q, y: p }, style.units);
    const [from, to] = [corner(a, b), corner(c, d)];
    const box = {
        x: frame.box.x + Math.min(from.x, to.x),
        y: frame.box.y + Math.min(from.y, to.y),
        width: Math.abs(to.x - from.x),
        height: Math.abs(to.y - from.y),
    };
    return intersect(box, frame.box);
}
