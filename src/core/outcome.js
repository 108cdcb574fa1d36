import { EXIT } from "./errors.js";
/** Every verdict with its exit code. The last three say that the element was not found, so nothing was tried. */
export const VERDICT_EXIT = {
    changed: EXIT.ok,
    satisfied: EXIT.ok,
    no_effect: EXIT.notDone,
    intercepted: EXIT.notDone,
    rejected: EXIT.notDone,
    not_delivered: EXIT.notDone,
    unverified: EXIT.notDone,
    crashed: EXIT.appGone,
    exited: EXIT.appGone,
    not_found: EXIT.notFound,
    stale: EXIT.notFound,
    ambiguous: EXIT.notFound,
};
export const succeeded = (verdict) => VERDICT_EXIT[verdict] === EXIT.ok;
