// The sizes and shares by which the checks of geometry tell one thing from another. Lengths are in px.

/** How opaque a background is, from 0 to 1. */
export const FILL = { tint: 0.1, solid: 0.5 };

/** The share of an element that something else covers, or of a viewport that it takes. */
export const SHARE = { nick: 0.3, most: 0.6, tall: 0.7, wide: 0.8, nearlyAll: 0.9, all: 0.97 };

/** The parts of a line of text, as shares of its font size. */
export const TYPE = { baseline: 0.35, capitals: 0.7, tails: 0.18, leastCutAcross: 0.3, leastCutDown: 0.15 };

/** Type from these sizes on is a headline, and a decoration that may bleed off its box. */
export const FONT = { headline: 28, giant: 120 };

/** A bar lies this near to the top or the bottom. It is no taller than `height`, or else this share of the viewport. */
export const BAR = { fromTop: 24, fromBottom: 48, height: 120, share: 0.25, headerShare: 0.36 };

/** A side bar lies this near to a side, and is no wider than this share. A column leaves it more than `gutter`. */
export const SIDE_BAR = { fromSide: 24, share: 0.4, gutter: 32 };

/** The least sizes of things that float, and how near to their field or control they open. */
export const POPUP = {
  card: { width: 80, height: 48 },
  toastHeight: 40,
  suggestionsHeight: 28,
  formHeight: 300,
  belowField: 12,
  besideField: 48,
  fromOpener: 24,
};

/** The least heights of things that are moved or stacked on purpose, and how near to a row its arrows are. */
export const STACKED = { layer: 40, panel: 60, card: 80, drawer: 200, arrowReach: 80 };

/** A drawer pushes the page aside by at least this. */
export const PUSHED_ASIDE = 160;

/** A way to the rest of a text lies this near to its end, and has a label of at most this length. */
export const MORE_LINK = { below: 64, above: 48, length: 30 };

/** A row of controls, from which one may wrap out. */
export const ROW = { leastHeight: 16, mostHeight: 160, leastItems: 3, labelLength: 40 };

/** A last item that has this much room to spare was given a line of its own. Wider items are the cells of a grid. */
export const OWN_LINE = { spare: 96, beyondPadding: 32, padding: 48, cellWidth: 80 };

/** The largest portrait in a fan, and the largest button that floats in a corner. */
export const LARGEST_ROUND = 96;

/** A control with less area cannot be meant for use. Its styled stand-in is at most so many times as large. */
export const CONTROL = { leastArea: 64, leastWidth: 16, standIn: 6 };

/** A placed text is a label if so little or so much of it lies outside its box, or if it is this short. */
export const LABEL = { barelyOut: 0.15, mostlyOut: 0.8, length: 8 };

/** From these on, a fault is high, and below them it is low. Shares are of what is lost, and `letters` counts ink. */
export const GRAVITY = {
  cut: { high: 0.5, lowAcross: 0.6, lowDown: 0.3 },
  offScreen: { high: 0.3, low: 10 },
  sideScroll: { high: 0.25, low: 16 },
  overlap: { high: 0.25, crossedLetters: 2, hiddenLetters: 3, lowLetters: 0.7, lowShare: 0.1, tight: 0.3 },
  covered: 0.8,
};
