import { z } from "zod";
import { SEVERITIES } from "../core/finding.js";
import { fold, oneLine } from "../core/text.js";
/** The kinds that can be seen in a picture. */
export const LEAD_KINDS = [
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
];
const optionalText = z
    .string()
    .nullish()
    .transform((text) => text?.trim() ?? "");
/** What a model says of a defect, as a critic or in a planner's note. */
export const leadFields = {
    kind: z.enum(LEAD_KINDS).catch("visual"),
    severity: z.enum(SEVERITIES).catch("low"),
    summary: z.string().trim().min(1),
    expected: optionalText,
    /** Text of the element at fault, as the screen shows it. */
    quote: optionalText,
};
const KEY_START = "lead ";
/** A note by a person or an agent who drives also has the source `model`, but is no lead. */
export const isLead = ({ source, key }) => source === "model" && key.startsWith(KEY_START);
const steady = (text) => fold(text).replace(/\d+/g, "#").slice(0, 80);
/** A model words one defect differently each time, so the key comes from the element wherever there is one. */
export function leadSighting(lead, elements, { viewport, title }) {
    const [first] = elements;
    const words = first && (first.name || first.text);
    const subject = first
        ? [first.role, words ? steady(words) : `${first.selector} on ${steady(title)}`]
        : [steady(lead.summary)];
    return {
        kind: lead.kind,
        severity: lead.severity,
        source: "model",
        summary: oneLine(lead.summary, 300),
        ...(lead.expected && { expected: oneLine(lead.expected, 200) }),
        key: KEY_START + subject.join(" "),
        elements,
        viewport,
    };
}
