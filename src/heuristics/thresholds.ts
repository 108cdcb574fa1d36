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
