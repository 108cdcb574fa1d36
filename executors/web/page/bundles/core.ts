// Loaded into every document ahead of the app's own code. Loaded later, it knows nothing of the listeners, timers
// and closed shadow roots made until then, and the rest works.
import type { Expectation } from "../../messages.js";
import { aim, middleOf, motionOf } from "../act/aim.js";
import * as fields from "../act/fields.js";
import { optionOf } from "../act/options.js";
import * as scrolling from "../act/scrolling.js";
import { offer, shared } from "../dom/shared.js";
import { watchCanvases } from "../effect/canvases.js";
import { listenForInput, watchInput } from "../effect/input.js";
import { pulse } from "../effect/pulse.js";
import { conclude, expectInput, watchEffects } from "../effect/watch.js";
import { getState, setState } from "../state.js";
import { loadImages } from "../tree/lazy-images.js";
import * as lookup from "../tree/lookup.js";
import { read } from "../tree/read.js";
import { viewOf } from "../tree/view.js";
import { boxesOf, writing } from "../tree/writing.js";
import { watchChanges } from "../watch/changes.js";
import { rationConsole } from "../watch/console.js";
import { watchHandoffs } from "../watch/handoffs.js";
import { watchListeners } from "../watch/listeners.js";
import { nextFrame } from "../watch/patch.js";
import { watchRequests } from "../watch/requests.js";
import { heedResizing, ignoreResizing, watchResizing } from "../watch/resizing.js";
import { watchTimers } from "../watch/timers.js";

function expect(expected: Expectation): void {
  listenForInput();
  expectInput(expected);
}

if (!shared.bundles.core) {
  // First, so that a resize that the app is not told of does not have the page read again either.
  watchResizing();
  watchChanges();
  watchListeners();
  watchTimers();
  watchRequests();
  watchHandoffs();
  watchCanvases();
  watchEffects();
  watchInput();
  rationConsole();
  const acting = { aim, motionOf, middleOf, nextFrame, expect, pulse, conclude, optionOf, ...fields, ...scrolling };
  offer("core", {
    read,
    view: viewOf,
    getState,
    setState,
    writing,
    boxesOf,
    loadImages,
    ignoreResizing,
    heedResizing,
    ...lookup,
    ...acting,
  });
}
