// Version 1 of screens/*.json stored only the elements that had failed a check. Each becomes a fact that fails it again.
import {
  type ElementFact,
  type ImageFact,
  type LoaderFact,
  type MarginFact,
  noFacts,
  type ScreenFacts,
  type TextContrast,
} from "../checks/facts.js";
import type { MeasuredFault } from "../checks/layout/faults.js";
import type { Picture, SkippedCheck } from "../core/finding.js";
import type { ElementRecord } from "../core/outcome.js";
import type { AuditIssue } from "../core/paint-facts.js";

interface Hit {
  element: ElementRecord;
  shape: string;
  picture?: Picture;
  more?: number;
}

export interface FactsVersion1
  extends Pick<ScreenFacts, "viewport" | "url" | "title" | "picture" | "blank" | "skipped"> {
  faint: (Hit & Omit<TextContrast, "type"> & { required: number })[];
  raw: (Hit & { token: string; field?: boolean })[];
  broken: (Hit & Pick<ImageFact, "url">)[];
  distorted: (Hit & Pick<ImageFact, "url" | "aspect">)[];
  unnamed: (Hit & { hint?: string; unseen?: boolean })[];
  small: (Hit & { neighbour?: string; finger: boolean })[];
  unsafe: (Hit & Pick<MarginFact, "edge" | "inset" | "control">)[];
  stuck: (Hit & Pick<LoaderFact, "waitedMs" | "alone">)[];
  audit: (Omit<AuditIssue, "element"> & (Hit | { element?: undefined }))[];
  layout: { cases: MeasuredFault[]; skipped: SkippedCheck[] };
}

/** Large enough for any threshold: a control that was too small is a hit of its own. */
const UNMEASURED = { x: 0, y: 0, width: 1000, height: 1000 };

function factOf({ element: record, shape, picture, more }: Hit): ElementFact {
  return { role: record.role, name: record.name, box: record.box, shape, record, picture: picture ?? null, more };
}

function faintText(hit: FactsVersion1["faint"][number]) {
  const { ratio, ink, backdrop, required, size, minor, blamed, value, cause } = hit;
  const type = required > 3 ? "normal" : required === 3 ? "large" : "code";
  const contrast: TextContrast = { ratio, ink, backdrop, type, size, minor, blamed, value, cause };
  // Its raw text, if it had any, is a hit of its own.
  return { ...factOf(hit), name: "", contrast };
}

export function upgradeFacts(old: FactsVersion1): ScreenFacts {
  const { picture, blank, skipped, layout } = old;
  return {
    ...noFacts(old),
    ...{ picture, blank, skipped, failuresOnly: true },
    pointer: old.small.some(({ finger }) => finger) ? "finger" : "mouse",
    texts: [
      ...old.faint.map(faintText),
      ...old.raw.map((hit) => ({
        ...factOf(hit),
        name: hit.token,
        field: hit.field ? ("placeholder" as const) : undefined,
      })),
    ],
    images: [
      ...old.broken.map((hit) => ({ ...factOf(hit), url: hit.url, broken: true })),
      ...old.distorted.map((hit) => ({ ...factOf(hit), url: hit.url, aspect: hit.aspect })),
    ],
    controls: [
      ...old.unnamed.map((hit) => ({
        ...factOf(hit),
        unnamed: true,
        hint: hit.hint,
        unseen: hit.unseen,
        box: UNMEASURED,
      })),
      ...old.small.map((hit) => ({
        ...factOf(hit),
        crowded: hit.neighbour ? { by: hit.neighbour, room: 0 } : undefined,
      })),
    ],
    margins: old.unsafe.map((hit) => ({ ...factOf(hit), edge: hit.edge, inset: hit.inset, control: hit.control })),
    loaders: old.stuck.map((hit) => ({ ...factOf(hit), waitedMs: hit.waitedMs, alone: hit.alone })),
    audit: old.audit.map((issue) => ({ ...issue, element: issue.element && factOf(issue) })),
    layout: { faults: layout.cases.map((fault) => ({ ...fault, settled: true })), skipped: layout.skipped },
    missing: [{ fact: "errorMessage", why: "a run of version 0.1.0 stored only what failed its own checks" }],
  };
}
