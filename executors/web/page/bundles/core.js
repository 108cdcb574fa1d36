// Loaded into every document ahead of the app's own code. Loaded later, it knows nothing of the listeners, timers
// and closed shadow roots made until then, and the rest works.
import { offer, shared } from "../dom/shared.js";
import { getState, setState } from "../state.js";
import * as lookup from "../tree/lookup.js";
import { read } from "../tree/read.js";
import { viewOf } from "../tree/view.js";
import { watchChanges } from "../watch/changes.js";
import { watchListeners } from "../watch/listeners.js";
import { watchRequests } from "../watch/requests.js";
import { watchTimers } from "../watch/timers.js";
if (!shared.bundles.core) {
    watchChanges();
    watchListeners();
    watchTimers();
    watchRequests();
    offer("core", { read, view: viewOf, getState, setState, ...lookup });
}
