// Loaded into every document ahead of the app's own code. Loaded later, it knows nothing of the listeners, timers
// and closed shadow roots made until then, and the rest works.

import type { Expectation } from "../../messages.js";
import { aim, middleOf, motionOf } from "../actions/aim.js";
import * as edits from "../actions/field-edits.js";
import { field, fileInputOf, lockOf } from "../actions/fields.js";
import { optionList, scrollOptions } from "../actions/options.js";
import * as scrolling from "../actions/scrolling.js";
import { viewOf } from "../dom/scroll.js";
import { offer, shared } from "../dom/shared.js";
import { wrapAsTranslated } from "../dom/wrapAsTranslated.js";
import { watchCanvases } from "../effect/canvases.js";
import { keptAfterHover } from "../effect/hover-preview.js";
import { waitForIdle } from "../effect/idle.js";
import { listenForInput, watchInput } from "../effect/input.js";
import { conclude, expectInput, watchEffects } from "../effect/watch.js";
import { getState, setState } from "../state.js";
import { loadImages } from "../tree/lazy-images.js";
import * as lookup from "../tree/lookup.js";
import { boxesOf, pageText } from "../tree/page-text.js";
import { read } from "../tree/read.js";
import { watchChanges, watchedFor } from "../watch/changes.js";
import { throttleConsole } from "../watch/console.js";
import { checkDevTools, watchDevTools } from "../watch/dev-tools.js";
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
  watchDevTools();
  watchListeners();
  watchTimers();
  watchRequests();
  watchHandoffs();
  watchCanvases();
  watchEffects();
  watchInput();
  throttleConsole();
  const acting = {
    aim,
    motionOf,
    middleOf,
    nextFrame,
    expect,
    waitForIdle,
    conclude,
    optionList,
    scrollOptions,
    keptAfterHover,
    field,
    lockOf,
    fileInputOf,
    ...edits,
    ...scrolling,
  };
  offer("core", {
    read(options: Parameters<typeof read>[0]) {
      checkDevTools();
      return read(options);
    },
    view: viewOf,
    watchedFor,
    getState,
    setState,
    wrapAsTranslated,
    pageText,
    boxesOf,
    loadImages,
    ignoreResizing,
    heedResizing,
    ...lookup,
    ...acting,
  });
}
