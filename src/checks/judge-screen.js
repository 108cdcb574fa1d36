import { judgeLayout } from "./layout/index.js";
import { a11y } from "./screen/a11y.js";
import { blankScreen } from "./screen/blank-screen.js";
import { brokenImage } from "./screen/broken-image.js";
import { distortedImage } from "./screen/distorted-image.js";
import { lowContrast } from "./screen/low-contrast.js";
import { rawText } from "./screen/raw-text.js";
import { smallTarget } from "./screen/small-target.js";
import { stuckLoading } from "./screen/stuck-loading.js";
import { unnamedControl } from "./screen/unnamed-control.js";
import { unsafeArea } from "./screen/unsafe-area.js";
const CHECKS = [
    blankScreen,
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
/** `typed` is the text that the run itself has entered, which the app is not to blame for. */
export function judgeScreen(facts, { typed = [] } = {}) {
    const layout = judgeLayout(facts.layout);
    return {
        sightings: [...CHECKS.flatMap((check) => check(facts, typed)), ...layout.sightings],
        skipped: [...facts.skipped, ...layout.skipped],
    };
}
