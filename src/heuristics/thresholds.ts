// The limits that the checks judge by.

/** Those that the config's `thresholds` may set, with the range in which a saved run holds the facts to judge again. */
export const ADJUSTABLE = {
  textContrast: { value: 4.5, min: 1, max: 7, means: "The least contrast ratio of text." },
  largeTextContrast: {
    value: 3,
    min: 1,
    max: 7,
    means: "The least contrast ratio of text from 24 px, or 18.66 px bold.",
  },
  targetSize: { value: 24, min: 1, max: 48, means: "The least size of a control, or of the room around it, in px." },
  imageStretch: { value: 1.2, min: 1.02, max: 10, means: "How far an image may be drawn out of proportion." },
} as const;

export type Thresholds = Record<keyof typeof ADJUSTABLE, number>;

export const DEFAULT_THRESHOLDS = Object.fromEntries(
  Object.entries(ADJUSTABLE).map(([name, { value }]) => [name, value]),
) as Thresholds;

/** A screen is gathered so that it can be judged again by these. */
export const STRICTEST: Thresholds = {
  textContrast: ADJUSTABLE.textContrast.max,
  largeTextContrast: ADJUSTABLE.largeTextContrast.max,
  targetSize: ADJUSTABLE.targetSize.max,
  imageStretch: ADJUSTABLE.imageStretch.min,
};

/** Contrast ratios, but for the sizes of type. */
export const CONTRAST = {
  /** Large text is 18 pt, or 14 pt in bold (WCAG 2). */
  largePx: 24,
  largeBoldPx: 18.66,
  /** A highlighter has a dozen colours, and fades some on purpose. Only one that can hardly be read counts. */
  codeSample: 2,
  /** Where a point is one pixel, thin strokes never reach their full colour, so text looks fainter than it is. */
  coarsePicture: 2,
  /** Below these many cannot read a text, by its type. */
  hard: { normal: 3, large: 2, code: 4 / 3 },
  /** Below this nobody can read text of normal size. */
  unreadable: 1.5,
  /** Below this a text cannot be told from its background, nor from one that is not drawn at all. */
  invisible: 1.15,
};

/** Sizes of controls, in px. */
export const TARGET = {
  /** No room around a control makes up for its being smaller than this both ways. */
  tiny: { finger: 16, mouse: 12.5 },
  /** A page as narrow as this is laid out for a phone, whatever points at it now. */
  phoneWidth: 500,
};

export const LOADING = {
  /** How long a screen may be empty or loading before that is a defect. */
  patienceMs: 8000,
  /** A screen with no more texts than this has little but its loader. */
  fewTexts: 3,
  /** A title this near above a loader, in px, may name it as a sample. */
  sampleReach: 250,
};

export const ERROR_PAGE = {
  /** How many words of something else may stand with the message: under a heading that states it, and otherwise. */
  otherWords: { headline: 30, inPassing: 6 },
  /** A technical message begins within so many characters of its line. Later on, a sentence speaks of it. */
  leadIn: 40,
  openingLines: 4,
};

/** What the pixels must show for a fault of layout to count. Areas of ink are in px². */
export const INK = {
  /** The least that shows of a text that is cut, of a control, and of what lies past the viewport. */
  text: 6,
  control: 12,
  pastViewport: 3,
  /** The least of a box, and of a text, that lies outside its container. */
  boxOutside: 16,
  textOutside: 6,
  /** The least that two controls or pictures share. */
  collided: 24,
  /** The least that is crossed, hidden or strayed onto, in letters. */
  letters: { crossed: 0.15, hidden: 0.4, strayed: 0.6 },
  /** How plainly a container's edge is drawn, of 255: at all, and so that light text vanishes beyond it. */
  edge: 5,
  sharpEdge: 64,
  /** The share of a control, and of the presses on it, that its cover takes; and the share of its ink that this hides. */
  covered: 0.6,
  coveredInk: 0.4,
};
