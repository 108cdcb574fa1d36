/** The queries behind the checks of geometry: overlap, clipping, overflow, protrusion and wrapping. */
export type LayoutQueries = Record<never, never>;
