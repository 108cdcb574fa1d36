import type { Kind, Picture, Sighting, SkippedCheck } from "../../core/finding.js";
import type { Box, Size } from "../../core/geometry.js";
import type { PartRecord, Vantage } from "../../core/layout-facts.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { Edge } from "./geometry/sides.js";

/** What the geometry says may be wrong. Each check has its own variants. */
export interface LayoutFault {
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

/** A fault that the geometry proposes, with what it takes to test it on the pixels. */
export interface LayoutCandidate extends LayoutFault {
  /** The exemption that it has. It is then only counted. */
  exemption?: string;
  /** The handle of the part whose ink is measured. */
  subject: string;
  /** The handle of a second part whose ink is measured against it. */
  rival?: string;
  /** Where to look. */
  area: Box;
  vantage?: Vantage;
  /** Also try whether presses on the subject land on the part with this handle. */
  cover?: string;
  /** Its boxes say little of its ink, so it counts as a place of a defect only by a test of its own. */
  loose?: boolean;
  /** Some of its text, to tell what an exemption applied to. */
  example?: string;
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

/** A fault with what the pixels showed of it. */
export interface MeasuredFault extends LayoutFault {
  ink: Ink;
  /** Too little ink showed it when it was gathered, so it has no rule and no other places. */
  cleared?: boolean;
  /** It was shown in another way than by its ink, or by a version that stored no others. */
  settled?: boolean;
  elements: ElementRecord[];
  /** The elements at fault in the other places that have the same key. */
  alike: PartRecord[];
  viewport: Size;
  widths?: [number, number][];
  cause?: Sighting["cause"];
  picture?: Picture;
}

/** What the checks of geometry need of one screen, as plain JSON. */
export interface LayoutFacts {
  faults: MeasuredFault[];
  skipped: SkippedCheck[];
  /** How many candidates each exemption applied to. */
  exempt?: { kind: Kind; exemption: string; count: number; example?: string }[];
  /** The defects that the geometry proposed, whether or not the pixels showed them. */
  suspected?: string[];
}
