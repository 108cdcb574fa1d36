/** The queries behind the checks of content: contrast, images, names, raw text and audits. */
export type PaintQueries = Record<never, never>;
