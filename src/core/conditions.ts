import type { Size } from "./geometry.js";

/** How the app is shown. Whatever is left out stays at the target's default. */
export interface Conditions {
  viewport?: Size;
  /** The name of the preset that these came from. */
  device?: string;
  scale?: number;
  touch?: boolean;
  /** Lay pages out as a phone's browser does, by their viewport tag. */
  mobile?: boolean;
  userAgent?: string;
  appearance?: "light" | "dark";
  locale?: string;
  /** Force right-to-left layout. */
  rtl?: boolean;
  /** 2 is text at 200%. */
  textScale?: number;
  orientation?: "portrait" | "landscape";
}

export const DEFAULT_VIEWPORT: Size = { width: 1280, height: 800 };
