import type { Rgb } from "./colour.js";
import type { Severity } from "./finding.js";
import type { Box } from "./geometry.js";

/** An element as the checks of content see it. */
export interface Surveyed {
  handle: string;
  role: string;
  name: string;
  box: Box;
  /** What sort of element it is, free of data and position: the same in every row of a list, and in the next run. */
  shape: string;
  /** It is scrolled out of a scroller within the page, so no picture of the page shows it. */
  tucked?: boolean;
  /** Something lies over it, so that is what a picture shows in its box. */
  covered?: boolean;
}

/** What the styles say of how a text is drawn. Pixels have to confirm it. */
export interface TextPaint {
  /** Its first few lines. */
  lines: Box[];
  size: number;
  bold?: boolean;
  /** It is struck out, or is a day of another month in a calendar. */
  recedes?: boolean;
  colour: Rgb;
  /** The alpha of its colour, and the product of the opacities around it. */
  alpha: number;
  opacity: number;
  /** The colours on screen of the text and of what is behind it, if only its ancestors paint there. */
  ink: Rgb;
  backdrop: Rgb;
  /** On a gradient, the least and the most that each channel behind it can be. */
  span?: [Rgb, Rgb];
  /** A filter or a blend mode changes its colour. */
  filtered?: boolean;
  /** It is part of a code sample, whose colours tell tokens apart. */
  sample?: boolean;
  /** It is kept from screen readers. */
  unspoken?: boolean;
}

/** The text that is directly in one element. `name` holds it. */
export interface SurveyedText extends Surveyed {
  /** For a few words within a sentence, that sentence. */
  sentence?: string;
  /** It is a code sample, or the content of an editor. */
  literal?: boolean;
  /** It is drawn by a field. */
  field?: "value" | "placeholder";
  /** The exemption of `low-contrast` that it has, as in a disabled control or a logo. */
  exempt?: string;
  /** Absent for text that is transparent or outlined. */
  paint?: TextPaint;
}

export interface SurveyedImage extends Surveyed {
  url: string;
  broken?: boolean;
  /** Width over height of the file and as drawn, for an image that is made to fill its box. */
  aspect?: { natural: number; drawn: number };
}

/** `box` is all that takes a press, a label included. */
export interface SurveyedControl extends Surveyed {
  /** It has no name, though assistive technology is told of it. */
  unnamed?: boolean;
  /** What to know it by, such as its icon. */
  hint?: string;
  /** Nobody can see or press it now. */
  unseen?: boolean;
  /** The exemption of `small-target` that it has, as a link in a sentence or a browser's own checkbox does. */
  anySize?: string;
  /** It shows a word, which a mouse finds with ease. */
  worded?: boolean;
  /** Controls with one destination stand in for each other. */
  href?: string;
  /** Tells apart what floats over the page, such as a menu, from the page under it. */
  layer?: string;
}

export interface Survey {
  texts: SurveyedText[];
  images: SurveyedImage[];
  controls: SurveyedControl[];
  /** Spinners, skeletons and busy regions that are in view. */
  loaders: Surveyed[];
  /** Where pictures are meant to be drawn, in elements and as backgrounds. A `missing` one is known not to be. */
  pictures: { url: string; box: Box; missing?: boolean }[];
  /** There is a canvas, a video or a plug-in, which a capture may leave empty. */
  media?: boolean;
  /** The page has more elements than were looked at. */
  cut?: boolean;
}

/** `picture` is a background that is an image or a gradient. */
export type PaintProperty = "color" | "background" | "picture" | "opacity";

/** One element that breaks one rule of a platform's own accessibility audit. */
export interface AuditIssue {
  /** Such as `axe-core`. */
  tool: string;
  rule: string;
  /** What the rule asks for, in a sentence. */
  help: string;
  detail?: string;
  severity: Severity;
  /** Our own check of the same thing. Where that has found the element, the issue is left out. */
  sameAs?: "low-contrast" | "unnamed-control" | "small-target";
  element?: Pick<Surveyed, "role" | "name" | "box"> & { handle?: string };
}

/** The queries behind the checks of content. Without `survey`, the checks go by the tree and the picture. */
export interface PaintQueries {
  /** Of the whole page, of what is `within` one element, or of `only` these elements. */
  survey: { ask: { within?: string; only?: string[] }; answer: Survey };
  /**
   * Sets the page up for a picture, until `restorePicture`. `reveal` scrolls an element into sight within its scrollers, and
   * with `page` into the viewport too. `blocks` draws texts as solid bars: in their own colour, unless one is given.
   */
  preparePicture: {
    ask: { reveal?: string; page?: boolean; blocks?: { handle: string; colour?: Rgb }[] };
    answer: null;
  };
  restorePicture: { ask: object; answer: null };
  /** The style rule from which each text has this property. `steady` is its theme variable, or a selector that no tool made up. */
  causes: {
    ask: { texts: { handle: string; property: PaintProperty }[] };
    answer: ({ rule: string; source?: string; steady?: string } | null)[];
  };
  audit: { ask: object; answer: AuditIssue[] };
}
