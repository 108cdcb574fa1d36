// What the styles say of a text's contrast, and what is to blame for a poor one.
import type { ContrastReading, TextContrast } from "../../checks/facts.js";
import { requiredFor } from "../../checks/screen/low-contrast.js";
import { contrast, distance, hex, luminance } from "../../core/colour.js";
import type { SurveyedText, TextPaint } from "../../core/paint-facts.js";
import { CONTRAST, type Thresholds } from "../../heuristics/thresholds.js";
import type { LazyPicture } from "../content/camera.js";
import { SAME } from "./read.js";

export type PaintedText = SurveyedText & { paint: TextPaint };

export interface ReadText {
  text: PaintedText;
  reading: ContrastReading;
  /** The close-up that it was read in. */
  closeUp?: LazyPicture;
  /** It lies on the colour that its styles give, though a shadow changes the reading. */
  shaded?: boolean;
  unproven?: boolean;
}

export const isPainted = (text: SurveyedText): text is PaintedText => text.paint !== undefined;

function typeOf({ size, bold, sample }: TextPaint): TextContrast["type"] {
  if (sample) return "code";
  return size >= (bold ? CONTRAST.largeBoldPx : CONTRAST.largePx) ? "large" : "normal";
}

export const fallsShort = (
  { ratio }: Pick<ContrastReading, "ratio">,
  { paint }: PaintedText,
  thresholds: Thresholds,
): boolean => ratio < requiredFor(typeOf(paint), thresholds);

export const byStyles = ({ paint: { ink, backdrop } }: PaintedText): ContrastReading => ({
  ratio: contrast(ink, backdrop),
  ink,
  backdrop,
});

export const seemsFaint = (text: PaintedText, thresholds: Thresholds): boolean =>
  fallsShort(byStyles(text), text, thresholds);

/** The same for texts that are styled alike. */
export const styleOf = ({ shape, paint, field }: PaintedText): string =>
  [shape, field, paint.ink, paint.backdrop, typeOf(paint)].join("|");

/** White or black text can go no further, so it is its background that has to change. */
function blame({ text, reading, shaded }: ReadText, thresholds: Thresholds): Pick<TextContrast, "blamed" | "value"> {
  const { paint, shape } = text;
  const unfaded = { ratio: contrast(paint.colour, reading.backdrop) };
  if (paint.opacity < 1 && !fallsShort(unfaded, text, thresholds))
    return { blamed: "opacity", value: paint.opacity.toFixed(2) };
  const level = luminance(...paint.colour);
  const extreme = paint.alpha === 1 && (level > 0.9 || level < 0.03) && reading.ratio >= CONTRAST.invisible;
  if (extreme && (paint.span || (!shaded && distance(reading.backdrop, paint.backdrop) > SAME)))
    return { blamed: "picture", value: shape };
  if (extreme) return { blamed: "background", value: hex(paint.backdrop) };
  return { blamed: "color", value: `${hex(paint.colour)} ${paint.alpha.toFixed(2)}` };
}

export function contrastOf(read: ReadText, thresholds: Thresholds): TextContrast {
  const {
    text: { paint, field },
    reading,
    unproven,
  } = read;
  const minor = field === "placeholder" || paint.recedes;
  const ratio = Math.floor(reading.ratio * 1000) / 1000;
  return { ...reading, ratio, ...blame(read, thresholds), type: typeOf(paint), size: paint.size, minor, unproven };
}
