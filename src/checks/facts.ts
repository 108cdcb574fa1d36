import type { Rgb } from "../core/colour.js";
import type { Picture, SkippedCheck } from "../core/finding.js";
import type { Insets, Size } from "../core/geometry.js";
import type { ElementRecord } from "../core/outcome.js";
import type { AuditIssue, PaintProperty, SurveyedImage } from "../core/paint-facts.js";
import type { LayoutProbe } from "./layout/faults.js";

/** An element that a check has something on. */
export interface Place {
  element: ElementRecord;
  shape: string;
  /** Absent where no picture shows the element. One like it has a picture then. */
  picture?: Picture;
  /** How many more like it were only counted. */
  more?: number;
}

export type Placed<T> = T & Place;

/** A text's contrast, as read from the pixels. */
export interface Reading {
  ratio: number;
  ink: Rgb;
  backdrop: Rgb;
}

export interface FaintText extends Reading {
  required: number;
  /** Known where the executor tells of styles. */
  size?: number;
  /** A placeholder, or text that is struck out: it is meant to recede. */
  minor?: boolean;
  blamed: PaintProperty;
  /** The colour or the opacity that is to blame, or the sort of text that lies on a picture. */
  value: string;
  cause?: { rule: string; source?: string; steady?: string };
}

export interface RawText {
  /** The name of the pattern, and what it matched. */
  sort: string;
  token: string;
  field?: boolean;
}

export interface SmallTarget {
  /** The control that it is too close to. Absent for one that is too small wherever it stands. */
  neighbour?: string;
  finger: boolean;
}

export interface ErrorPage {
  sort: "message" | "technical" | "framework";
  message: string;
}

export interface Unnamed {
  hint?: string;
  unseen?: boolean;
  /** What tells it from other controls with no name. A run of version 0.1.0 has none. */
  identity?: string;
}

export interface Stuck {
  waitedMs: number;
  /** The wait was on an earlier screen of the same page, and the very same element is still there. */
  earlier?: boolean;
}

export type ImageFacts = Pick<SurveyedImage, "url" | "aspect">;

/** All that the checks know of one screen. It is plain JSON, and holds no secret. */
export interface ScreenFacts {
  schema_version: 1;
  viewport: Size;
  url?: string;
  title: string;
  /** The whole page where the executor can show it, else what is in view. Absent if no usable picture came. */
  picture?: Picture;
  /** The one colour of a screen that shows nothing. */
  blank?: Rgb;
  errorPage?: ErrorPage;
  faint: Placed<FaintText>[];
  broken: Placed<ImageFacts>[];
  distorted: Placed<ImageFacts>[];
  unnamed: Placed<Unnamed>[];
  small: Placed<SmallTarget>[];
  unsafe: Placed<{ edge: keyof Insets; inset: number; control: boolean }>[];
  raw: Placed<RawText>[];
  /** Loaders that were still there after `waitedMs`. `alone` means that the screen has little else. */
  stuck: Placed<Stuck & { alone: boolean }>[];
  audit: (Omit<AuditIssue, "element"> & Partial<Place>)[];
  layout: LayoutProbe;
  skipped: SkippedCheck[];
}

/** What a check may need, and a gatherer may be unable to give in full. */
export type FactName =
  "texts" | "controls" | "images" | "loaders" | "picture" | "pointer" | "errorMessage" | "margins" | "audit" | "layout";
