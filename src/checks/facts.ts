// What is stored of a screen for the checks. It is plain JSON, and holds no secret.
import type { Rgb } from "../core/colour.js";
import type { Picture, SkippedCheck } from "../core/finding.js";
import type { Box, Insets, Size } from "../core/geometry.js";
import type { ElementRecord } from "../core/outcome.js";
import type { AuditIssue, PaintProperty, SurveyedControl, SurveyedImage, SurveyedText } from "../core/paint-facts.js";
import { oneLine } from "../core/text.js";
import type { LayoutFacts } from "./layout/faults.js";

export interface ElementFact {
  role: string;
  /** Its accessible name. For a text, the text. */
  name: string;
  box: Box;
  /** What sort of element it is, free of data and position: the same in every row of a list, and in the next run. */
  shape: string;
  /** With its selector. Only elements that a check failed when they were gathered, or nearly did, have one. */
  record?: ElementRecord;
  /** The picture that shows it, where that is not the screen's. Null where none does. */
  picture?: Picture | null;
  /** How many more like it were only counted. */
  more?: number;
}

/** A text's contrast, as read from the pixels. */
export interface ContrastReading {
  ratio: number;
  ink: Rgb;
  backdrop: Rgb;
}

export interface TextContrast extends ContrastReading {
  type: "normal" | "large" | "code";
  /** Known where the executor tells of styles. */
  size?: number;
  /** A placeholder, text that is struck out, or a day of another month: it is meant to recede. */
  minor?: boolean;
  /** It was read from a picture with one pixel a point, and with no styles to go by. */
  coarse?: boolean;
  /** The pixels have not confirmed it. That is tried only for what fails by the thresholds of the run. */
  unproven?: boolean;
  blamed: PaintProperty;
  /** The colour or the opacity that is to blame, or the sort of text that lies on a picture. */
  value: string;
  cause?: { rule: string; source?: string; steady?: string };
}

export interface TextFact extends ElementFact, Pick<SurveyedText, "sentence" | "literal" | "field" | "exempt"> {
  /** Absent where it is beyond doubt by any threshold, or could not be read. */
  contrast?: TextContrast;
}

export interface ImageFact extends ElementFact, Pick<SurveyedImage, "url" | "broken" | "aspect"> {
  /** Its request was held back. */
  held?: boolean;
  /** It is a flat colour or a smooth gradient. Known for an image that is out of proportion. */
  flat?: boolean;
}

export interface ControlFact
  extends ElementFact,
    Pick<SurveyedControl, "unnamed" | "hint" | "unseen" | "anySize" | "worded" | "href"> {
  /** What tells it from other controls with no name. */
  identity?: string;
  /** Its nearest neighbour, and the largest target size for which that leaves it room. */
  crowded?: { by: string; room: number };
}

export interface LoaderFact extends ElementFact {
  /** For how long it was seen to stay. */
  waitedMs: number;
  /** The wait was on an earlier screen of the same page, and the very same element is still there. */
  earlier?: boolean;
  /** The screen has little else. */
  alone?: boolean;
  /** A title names it as a sample, so it was not waited for. */
  sample?: boolean;
}

/** A control or a text that stays put, with its middle in the system's margin. */
export interface MarginFact extends ElementFact {
  edge: keyof Insets;
  inset: number;
  control: boolean;
}

export interface AuditFact extends Omit<AuditIssue, "element"> {
  element?: ElementFact;
}

/** An error message that stands in place of a screen's content. */
export interface ErrorMessage {
  sort: "message" | "technical" | "framework";
  message: string;
  /** The exemption of `error-page` that the rest of the screen gives it. */
  exempt?: string;
}

export interface ScreenFacts {
  viewport: Size;
  url?: string;
  title: string;
  /** The whole page where the executor can show it, else what is in view. */
  picture?: Picture;
  pointer: "finger" | "mouse";
  /** While a modal is open, these three are those of the modal alone. */
  texts: TextFact[];
  controls: ControlFact[];
  images: ImageFact[];
  loaders: LoaderFact[];
  margins: MarginFact[];
  audit: AuditFact[];
  layout: LayoutFacts;
  errorMessage?: ErrorMessage;
  /** The one colour of a screen that shows nothing. */
  blank?: Rgb;
  /** What proofwalk held back from this document: something that the screen may wait for, and a script. */
  held: { awaited?: boolean; script?: boolean };
  /** The facts that could not be gathered, or not in full. */
  missing: { fact: FactName; why: string }[];
  /** Limits that concern one check. */
  skipped: SkippedCheck[];
  /** Of format 1, which stored only the elements that had failed a check. */
  failuresOnly?: boolean;
}

/** What a check may need, and a gatherer may be unable to give in full. */
export const FACT_NAMES = [
  "picture",
  "pointer",
  "texts",
  "controls",
  "images",
  "loaders",
  "margins",
  "audit",
  "layout",
  "errorMessage",
] as const satisfies (keyof ScreenFacts)[];
export type FactName = (typeof FACT_NAMES)[number];

/** A screen of which nothing is known yet. */
export function noFacts({ viewport, url, title }: Pick<ScreenFacts, "viewport" | "url" | "title">): ScreenFacts {
  const lists = { texts: [], controls: [], images: [], loaders: [], margins: [], audit: [], missing: [], skipped: [] };
  return { viewport, url, title, pointer: "mouse", held: {}, layout: { faults: [], skipped: [] }, ...lists };
}

/** The element as a finding names it. */
export const recordOf = ({ record, role, name, box }: ElementFact): ElementRecord =>
  record ?? { role, name: oneLine(name), text: oneLine(name), selector: "", box };
