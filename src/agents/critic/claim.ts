import { z } from "zod";
import { type Kind, SEVERITIES, type Sighting } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { ElementRecord } from "../../core/outcome.js";
import { fold, oneLine } from "../../core/text.js";

/** The kinds that can be seen in a picture. */
export const CLAIM_KINDS = [
  "overlap",
  "clipped-text",
  "overflow",
  "protrusion",
  "stray-wrap",
  "low-contrast",
  "broken-image",
  "distorted-image",
  "obscured-control",
  "unsafe-area",
  "raw-text",
  "blank-screen",
  "stuck-loading",
  "visual",
] as const satisfies Kind[];

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? "");

/** What a model says of a defect, as a critic or in a planner's note. */
export const claimFields = {
  kind: z.enum(CLAIM_KINDS).catch("visual"),
  severity: z.enum(SEVERITIES).catch("low"),
  summary: z.string().trim().min(1),
  expected: optionalText,
  /** Text of the element at fault, as the screen shows it. */
  quote: optionalText,
};
export type Claim = z.output<z.ZodObject<typeof claimFields>>;

/** Finding ids, which baselines store, are made from the key, so these two must not change. */
const KEY_START = "lead ";
const MAX_KEY_CHARS = 80;

/** A note by a person or an agent who drives also has the source `model`, but is not a claim to be verified. */
export const isClaim = ({ source, key }: Sighting): boolean => source === "model" && key.startsWith(KEY_START);

/** Text without what changes from run to run: case, spacing and numbers. */
const stableText = (text: string): string => fold(text).replace(/\d+/g, "#").slice(0, MAX_KEY_CHARS);

/** A model words one defect differently each time, so the key comes from the element wherever there is one. */
export function claimSighting(claim: Claim, elements: ElementRecord[], { viewport, title }: Observation): Sighting {
  const [first] = elements;
  const words = first && (first.name || first.text);
  const subject = first
    ? [first.role, words ? stableText(words) : `${first.selector} on ${stableText(title)}`]
    : [stableText(claim.summary)];
  return {
    kind: claim.kind,
    severity: claim.severity,
    source: "model",
    summary: oneLine(claim.summary, 300),
    ...(claim.expected && { expected: oneLine(claim.expected, 200) }),
    key: KEY_START + subject.join(" "),
    elements,
    viewport,
  };
}
