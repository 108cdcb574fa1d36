// Every built-in check. To add one, write its file and list it here; every list of kinds derives from this one.
// It loads all the checks, so code that runs when the CLI starts imports it lazily.
import type { Kind } from "../core/finding.js";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../heuristics/thresholds.js";
import type { ScreenCheck, StatedKind, StepCheck } from "./check.js";
import { clippedText } from "./layout/clipped-text.js";
import { obscuredControl } from "./layout/obscured-control.js";
import { overflow } from "./layout/overflow.js";
import { overlap } from "./layout/overlap.js";
import { protrusion } from "./layout/protrusion.js";
import { strayWrap } from "./layout/stray-wrap.js";
import { PROPERTY_CHECKS } from "./scenario/kinds.js";
import type { ScenarioCheck } from "./scenario/scenario.js";
import { trapped } from "./scenario/trapped.js";
import { a11y } from "./screen/a11y.js";
import { blankScreen } from "./screen/blank-screen.js";
import { brokenImage } from "./screen/broken-image.js";
import { distortedImage } from "./screen/distorted-image.js";
import { errorPage } from "./screen/error-page.js";
import { lowContrast } from "./screen/low-contrast.js";
import { rawText } from "./screen/raw-text.js";
import { smallTarget } from "./screen/small-target.js";
import { stuckLoading } from "./screen/stuck-loading.js";
import { unnamedControl } from "./screen/unnamed-control.js";
import { unsafeArea } from "./screen/unsafe-area.js";
import { unmetRequirement, visual } from "./stated.js";
import { crash } from "./step/crash.js";
import { deadControl } from "./step/dead-control.js";
import { failedRequest } from "./step/failed-request.js";
import { pageError } from "./step/page-error.js";

export type Check = ScreenCheck | StepCheck | ScenarioCheck | StatedKind;

export const CHECKS: readonly Check[] = [
  blankScreen,
  errorPage,
  stuckLoading,
  rawText,
  brokenImage,
  distortedImage,
  lowContrast,
  unsafeArea,
  smallTarget,
  unnamedControl,
  a11y,
  overflow,
  obscuredControl,
  overlap,
  clippedText,
  protrusion,
  strayWrap,
  crash,
  pageError,
  failedRequest,
  deadControl,
  ...PROPERTY_CHECKS,
  trapped,
  visual,
  unmetRequirement,
];

/** The checks of one run, with a user's own, and the limits that they judge by. */
export interface CheckSet {
  checks: readonly Check[];
  thresholds: Thresholds;
}

export const BUILT_IN: CheckSet = { checks: CHECKS, thresholds: DEFAULT_THRESHOLDS };

export const checkOf = (kind: Kind, { checks } = BUILT_IN): Check | undefined =>
  checks.find((check) => check.kind === kind);

export function checksOf<Sort extends Check["sort"]>(sort: Sort, { checks } = BUILT_IN) {
  return checks.filter((check): check is Extract<Check, { sort: Sort }> => check.sort === sort);
}

/** A step or a load gives it away, so no screen has to be measured to see it. */
export const isStepKind = (kind: Kind, checks = BUILT_IN): boolean => checkOf(kind, checks)?.sort === "step";
