import { clippedText } from "./clipped-text.js";
import { obscuredControl } from "./obscured-control.js";
import { overflow } from "./overflow.js";
import { overlap } from "./overlap.js";
import { protrusion } from "./protrusion.js";
import { strayWrap } from "./stray-wrap.js";
export const CHECKS = [overflow, obscuredControl, overlap, clippedText, protrusion, strayWrap];
export const checkOf = (kind) => CHECKS.find((check) => check.kind === kind);
