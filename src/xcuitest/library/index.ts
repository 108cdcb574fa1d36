// All of Apple's API that a script can use. The check before a run and the run itself read the same table.

import { QUERIED_TYPES } from "../../snapshot/xcui/element-types.js";
import { KEY_NAMES, MODIFIER_NAMES } from "../../snapshot/xcui/keys.js";
import type { LibraryMember } from "../run/runtime.js";
import { APP_STATES } from "../xcui/predicate-format.js";
import { application } from "./application.js";
import { assertions } from "./assertions.js";
import { collections } from "./collections.js";
import { foundation } from "./foundation.js";
import { gestures } from "./gestures.js";
import { predicates } from "./predicates.js";
import { queries } from "./queries.js";
import { CHARACTER_SETS, strings } from "./strings.js";
import { typing } from "./typing.js";

export const LIBRARY: readonly LibraryMember[] = [
  queries,
  predicates,
  gestures,
  typing,
  application,
  assertions,
  collections,
  strings,
  foundation,
].flat();

/** The properties that Apple's structs and tuples store. */
export const FIELDS = `minX minY width height x y dx dy key value offset element uuidString absoluteString
  timeIntervalSince1970 isInverted`.split(/\s+/);

/** What may be written as `.name`. */
export const KNOWN_CASES: ReadonlySet<string> = new Set([
  ...QUERIED_TYPES,
  ...APP_STATES,
  ...Object.keys({ ...KEY_NAMES, ...MODIFIER_NAMES, ...CHARACTER_SETS }),
  ...`any application portrait landscapeLeft landscapeRight light dark keepAlways deleteOnSuccess slow fast default zero
  original medium low completed timedOut caseInsensitive regularExpression`.split(/\s+/),
]);
