import { z } from "zod";
import { findingId } from "../../checks/keys.js";
import { CHECKS } from "../../checks/registry.js";
import { SEVERITIES, type Sighting } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { ElementRecord } from "../../core/outcome.js";
import { fold, oneLine, quote } from "../../core/text.js";
import { quotedData } from "../../models/quoted.js";

/** The kinds that can be seen in a picture. */
export const CLAIM_KINDS = CHECKS.filter((check) => check.appearance).map(({ kind }) => kind);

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
  const key = KEY_START + subject.join(" ");
  // One canvas, or one window with no tree, may show several defects.
  const drawn = /^(canvas|region)$/.test(first?.role ?? "") && {
    key: `${key} ${stableText(claim.quote || claim.summary)}`,
    formerId: findingId({ kind: claim.kind, key }),
  };
  return {
    kind: claim.kind,
    severity: claim.severity,
    source: "model",
    summary: oneLine(claim.summary, 300),
    ...(claim.expected && { expected: oneLine(claim.expected, 200) }),
    key,
    ...drawn,
    elements,
    viewport,
  };
}

/** A claim as it is put to whoever must verify it. */
export const claimText = ({ summary, expected }: Pick<Sighting, "summary" | "expected">): string =>
  quotedData("claim", [quote(summary, 300), ...(expected ? [`Expected: ${quote(expected, 200)}`] : [])]);
