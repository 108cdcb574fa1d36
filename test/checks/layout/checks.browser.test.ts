import { describe } from "vitest";
import * as clippedText from "./pages/clipped-text.js";
import * as obscuredControl from "./pages/obscured-control.js";
import * as overflow from "./pages/overflow.js";
import * as overlap from "./pages/overlap.js";
import * as protrusion from "./pages/protrusion.js";
import * as strayWrap from "./pages/stray-wrap.js";
import { useLayoutRig } from "./rig.js";

const rig = useLayoutRig();

describe.each([
  ["overlap", overlap],
  ["obscured-control", obscuredControl],
  ["clipped-text", clippedText],
  ["overflow", overflow],
  ["protrusion", protrusion],
  ["stray-wrap", strayWrap],
])("%s", (kind, pages) => {
  rig.fires(kind, pages.fires);
  rig.staysQuiet(pages.quiet);
});
