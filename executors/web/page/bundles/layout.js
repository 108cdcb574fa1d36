import { breakpoints } from "../layout/breakpoints.js";
import { describePart } from "../layout/describe.js";
import { readScene } from "../layout/scene.js";
import { approach, intercepted, rememberScroll, restoreScroll, retreat, settle } from "../layout/scrolling.js";
import { veil } from "../layout/veil.js";
import { offer } from "../runtime.js";
offer("layout", {
    scene: readScene,
    breakpoints,
    rememberScroll,
    restoreScroll,
    settle,
    approach,
    veil,
    intercepted,
    describe: describePart,
    restore() {
        veil([]);
        retreat();
    },
});
