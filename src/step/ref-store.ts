import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ElementDescription } from "../core/action.js";
import type { Point, Size } from "../core/geometry.js";
import { homePath } from "../core/paths.js";
import { writeHomeFile } from "../journal/home-file.js";

/** What an element was, and on which page or window. */
export interface Fingerprint {
  place: string;
  element: ElementDescription;
}

/** Where a window was when it was last pictured. */
export interface WindowFrame {
  viewport: Size;
  windowOrigin: Point;
}

/** What a picture shows that is not just the viewport: a part of the page, measured from the page's own corner. */
export interface PicturedPart {
  corner: Point;
  /** Pixels to a point. */
  scale: number;
}

export interface StoredRefs {
  schema_version: 1;
  /** The number of the next ref. A number is never given out twice. */
  next: number;
  refs: Record<string, Fingerprint[]>;
  /** The ref behind each number of the last annotated capture. */
  marks: string[];
  frame?: WindowFrame;
  part?: PicturedPart;
}

const fileFor = (target: string): string =>
  homePath("refs", `${createHash("sha256").update(target).digest("hex").slice(0, 24)}.json`);

/** A file that is missing or unreadable only means that no ref is known. */
export function loadRefs(target: string): StoredRefs | undefined {
  try {
    const stored = JSON.parse(readFileSync(fileFor(target), "utf8")) as StoredRefs;
    const whole = Number.isInteger(stored.next) && Array.isArray(stored.marks);
    const listed = Object.values(stored.refs).every((prints) => prints.every((print) => print.element));
    return stored.schema_version === 1 && whole && listed ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** A home folder that cannot be written costs the next process its refs, and must not fail this one's work. */
export function saveRefs(target: string, stored: StoredRefs): void {
  try {
    writeHomeFile(fileFor(target), stored);
  } catch {}
}
