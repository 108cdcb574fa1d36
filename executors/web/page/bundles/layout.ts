import { offer } from "../dom/shared.js";
import { breakpoints } from "../layout/breakpoints.js";
import { describePart } from "../layout/describe.js";
import { hideParts } from "../layout/hide.js";
import { readDocument } from "../layout/read.js";
import { intercepted, rememberScroll, restoreScroll, scrollBack, scrollToPart, settle } from "../layout/scrolling.js";

offer("layout", {
  layout: readDocument,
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
    scrollBack();
  },
});
