import { breakpoints } from "../layout/breakpoints.js";
import { describePart } from "../layout/describe.js";
import { readScene } from "../layout/scene.js";
import { intercepted, rememberScroll, restoreScroll, retreat, scrollToPart, settle } from "../layout/scrolling.js";
import { hideParts } from "../layout/veil.js";
import { offer } from "../runtime.js";

offer("layout", {
  scene: readScene,
  breakpoints,
  rememberScroll,
  restoreScroll,
  settle,
  scrollToPart,
  hideParts,
  intercepted,
  describe: describePart,
  restoreParts() {
    hideParts([]);
    retreat();
  },
});
