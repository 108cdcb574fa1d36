import type { Sighting, SkippedCheck } from "../core/finding.js";
import type { ScreenFacts } from "./facts.js";
import { judgeLayout } from "./layout/index.js";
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

const CHECKS: ((facts: ScreenFacts, typed: readonly string[]) => Sighting[])[] = [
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
];

/** An error page is told once. How a stack trace or a framework's page is laid out is not the app's to mend. */
function isPartOfErrorPage({ kind }: Sighting, { errorPage: page }: ScreenFacts): boolean {
  if (!page || kind === "error-page") return false;
  return page.sort === "framework" || kind === "raw-text" || (page.sort === "technical" && kind === "overflow");
}

/** `typed` is the text that the run itself has entered, which the app is not to blame for. */
export function judgeScreen(
  facts: ScreenFacts,
  { typed = [] }: { typed?: readonly string[] } = {},
): { sightings: Sighting[]; skipped: SkippedCheck[] } {
  const layout = judgeLayout(facts.layout);
  const all = [...CHECKS.flatMap((check) => check(facts, typed)), ...layout.sightings];
  return {
    sightings: all.filter((sighting) => !isPartOfErrorPage(sighting, facts)),
    skipped: [...facts.skipped, ...layout.skipped],
  };
}
