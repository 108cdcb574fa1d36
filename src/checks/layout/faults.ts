import type { Kind, Picture, Severity, Sighting, SkippedCheck } from "../../core/finding.js";
import type { Box, Size } from "../../core/geometry.js";
import type { Vantage } from "../../core/layout-facts.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { Edge } from "./geometry/sides.js";

/** What the geometry says may be wrong. Each check has its own variants. */
export interface Claim {
  kind: Kind;
  variant: string;
  key: string;
  /** How large the fault is, in points. */
  size: number;
  /** How much of the subject it concerns, from 0 to 1. */
  share: number;
  /** The edge that the subject crosses or is cut at. */
  edge?: Edge;
  fontSize?: number;
}

/** A claim, with what it takes to try it on the pixels. */
export interface Suspect extends Claim {
  /** The handle of the part whose ink is measured. */
  subject: string;
  /** The handle of a second part whose ink is measured against it. */
  rival?: string;
  /** Where to look. */
  area: Box;
  vantage?: Vantage;
  /** Also try whether presses on the subject land on the part with this handle. */
  cover?: string;
  /** Its boxes say little of its ink, so it counts as a place of a defect only by a trial of its own. */
  loose?: boolean;
  /** The handles of the elements to report, the one at fault first. */
  named: string[];
  /** Where to look for the rule behind it: the first of these properties that a rule sets on one of these elements. */
  blame: { handle: string; properties: string[] }[];
}

/** What captures with and without the parties showed. Areas are in square points. */
export interface Ink {
  /** The subject's ink as a user sees it. */
  shown: number;
  /** Its ink with the rival out of the way. */
  own: number;
  /** The part of that which the rival hides. */
  hidden: number;
  /** The part of it where the rival has ink too. */
  crossed: number;
  /** Its ink past the edge. */
  past: number;
  /** How near to the edge its ink comes from the inside, in points. Absent without such ink. */
  gap?: number;
  /** How plainly the edge itself is drawn, from 0 to 255. */
  edgeContrast: number;
  /** The share of presses that land on the cover. */
  intercepted?: number;
}

/** A claim that the pixels have borne out. */
export interface Case extends Claim {
  ink: Ink;
  elements: ElementRecord[];
  /** The elements at fault in the other places that have the same key. */
  alike: ElementRecord[];
  viewport: Size;
  widths?: [number, number][];
  cause?: Sighting["cause"];
  picture?: Picture;
}

export interface Statement {
  severity: Severity;
  summary: string;
  measured: string;
  expected: string;
}

/** What the checks of geometry need of one screen, as plain JSON. */
export interface LayoutProbe {
  cases: Case[];
  skipped: SkippedCheck[];
  /** The defects that the geometry proposed, whether or not the pixels bore them out. */
  suspected?: string[];
}
