import { z } from "zod";
import { SEVERITIES } from "../../core/finding.js";
import { type Box, intersect } from "../../core/geometry.js";
import type { AnswerFormat } from "../../models/ask.js";
import { GRID_SIZE, offsetInApp, type PictureFrame } from "../../models/picture.js";
import type { VisualVerdict } from "../../models/port.js";
import { type BoxStyle, objectSchema } from "../../models/vision.js";
import { CLAIM_KINDS, claimFields } from "./claim.js";

const string = { type: "string" };
export const corners = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const findings = z.object({ findings: z.array(z.object({ ...claimFields, box: corners })) });

export const FINDINGS: AnswerFormat<z.output<typeof findings>> = {
  name: "findings",
  schema: objectSchema({
    findings: {
      type: "array",
      items: objectSchema({
        summary: string,
        expected: string,
        quote: string,
        kind: { ...string, enum: CLAIM_KINDS },
        severity: { ...string, enum: SEVERITIES },
        box: { type: "array", items: { type: "number" } },
      }),
    },
  }),
  check: findings,
};

export interface SecondLook {
  reads: string;
  confirmed: boolean;
}

export const SECOND_LOOK: AnswerFormat<SecondLook> = {
  name: "second_look",
  schema: objectSchema({ reads: string, reason: string, confirmed: { type: "boolean" } }),
  check: z.object({ reads: z.string().catch(""), confirmed: z.boolean() }),
};

const STATES = ["still_there", "fixed", "unclear"] as const;

export const RECHECK: AnswerFormat<VisualVerdict> = {
  name: "recheck",
  schema: objectSchema({ reason: string, state: { ...string, enum: STATES } }),
  check: z.object({ reason: z.string().catch(""), state: z.enum(STATES) }),
};

export function describeBoxFormat({ units, first }: BoxStyle, { width, height }: PictureFrame): string {
  const order = first === "x" ? "[left, top, right, bottom]" : "[ymin, xmin, ymax, xmax]";
  return `${order}, ${units === "grid" ? `from 0 to ${GRID_SIZE} along each side` : `in pixels of the ${width}x${height} picture`}`;
}

/** The part of the app in a model's box. Undefined for one that is empty or outside the picture. */
export function boxInApp(
  [a, b, c, d]: z.output<typeof corners>,
  style: BoxStyle,
  frame: PictureFrame,
): Box | undefined {
  const corner = (p: number, q: number) =>
    offsetInApp(frame, style.first === "x" ? { x: p, y: q } : { x: q, y: p }, style.units);
  const [from, to] = [corner(a, b), corner(c, d)];
  const box = {
    x: frame.box.x + Math.min(from.x, to.x),
    y: frame.box.y + Math.min(from.y, to.y),
    width: Math.abs(to.x - from.x),
    height: Math.abs(to.y - from.y),
  };
  return intersect(box, frame.box);
}
