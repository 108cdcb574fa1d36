import type { Conditions } from "./conditions.js";
import type { Box, Size } from "./geometry.js";
import type { ElementRecord } from "./outcome.js";

/** The kind of a check in src/checks/registry.ts, or of a user's own. */
export type Kind = string;

export const SEVERITIES = ["low", "medium", "high"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A picture in the run folder, and the part of the app that it shows, in the space of its elements' boxes. */
export interface Picture {
  /** Relative to the run folder. */
  file: string;
  box: Box;
}

/** The `harm` of a sighting whose element no picture shows. It is the last choice for evidence, and gets no box. */
export const UNPICTURED = 0;

/** One defect on one screen, as a check, the critic or a note states it. */
export interface Sighting {
  kind: Kind;
  severity: Severity;
  /** A note by whoever drives counts as `model`: it is a judgement, not a measurement. */
  source: "measured" | "model";
  /** One sentence, with app text quoted. */
  summary: string;
  measured?: string;
  expected?: string;
  /** The assertion that does not hold, in words. Where there is one, it is the last step of the finding's journey. */
  assertion?: string;
  /** For a note, the id of the measured finding that it repeats. */
  twin?: string;
  /** For a measured finding, the words of the notes that repeat it. */
  noted?: string;
  /** What the specification asks for, for a case that names it. */
  requirement?: string;
  /**
   * The same for the same defect on any screen and in any run, so it holds no port, data, time or position.
   * Sightings of one kind with one key are one finding, and its id is made from them.
   */
  key: string;
  /** The id that version 0.1.0 gave it, where that differs. Several findings may share one. */
  formerId?: string;
  /** The page, dialog or shared frame of the app that a dead control belongs to. */
  scope?: string;
  /** Tells apart the controls that share a finding, as those of one component do. A finding lists those of all its places. */
  controls?: string[];
  /** The ids of the errors and failed requests that an error page tells, and that are not listed beside it. */
  causedBy?: string[];
  /** The style rule or code behind it, where known. */
  cause?: { rule: string; source?: string };
  /** What it shares with findings of other causes that one decision would mend, such as a pair of colours. */
  akin?: string;
  /** The element at fault comes first. */
  elements: ElementRecord[];
  viewport: Size;
  /** Ranges of viewport widths at which it shows, from a sweep. */
  widths?: [number, number][];
  /** Without one, the evidence is the screen's own picture. */
  picture?: Picture;
  /** From 0 to 1, to order findings of one severity and to pick the worst place. */
  harm?: number;
  /** Ids of the findings that tell the same fault, such as a broken image's failed request. */
  covers?: string[];
  /** How many more elements of the screen have it, beyond those that have a sighting of their own. */
  more?: number;
}

/** A line of the app's source. `file` is relative to the folder that proofwalk was run in, with forward slashes. */
export interface CodeLocation {
  file: string;
  line: number;
}

export interface Finding extends Omit<Sighting, "key" | "picture" | "covers" | "more" | "scope"> {
  id: string;
  /** The screen of the evidence, then every screen on which it was seen. */
  screen: string;
  screens: string[];
  url?: string;
  conditions?: Conditions;
  /** How many elements have it. `elements` holds the first of them. */
  places: number;
  /** The boxed crop, and the journey that leads to it, relative to the run folder. */
  evidence: string;
  repro: string;
  /** The uncropped picture that the evidence was cut from, with the boxes that were drawn. */
  picture?: Picture & { marked: Box[] };
  /** The journey in words. */
  steps: string[];
  /** What a replay from a fresh start showed. */
  confirmation: "confirmed" | "seen_once" | "not_replayed";
  /** Why no replay could decide, for one that is `not_replayed`. */
  notReplayed?: string;
  /** Set when there is a baseline. */
  baseline?: "new" | "known";
  /** The line to fix, where that is known. */
  code?: CodeLocation;
  /** The host or maker of the embedded widget that has it, where it is not the app's own. */
  thirdParty?: string;
}

/** A check that could not run, or not in full. */
export interface SkippedCheck {
  kind: Kind;
  why: string;
}

/** How often an exemption kept a check from failing. */
export interface Suppression {
  kind: Kind;
  exemption: string;
  /** The exemption in a sentence. */
  means?: string;
  count: number;
  /** One of the things that it applied to. */
  example?: string;
}
