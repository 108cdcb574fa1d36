// Which uncaught errors a request that proofwalk held back can explain. All others are the app's own.

import type { AppEvent } from "../../core/events.js";
import {
  BUNDLE,
  LIBRARY_GLOBAL,
  MISSING_NAME,
  NAMES_A_FILE,
  NO_DATA,
  NO_REPLY,
  THROWN_BY_ENGINE,
} from "../../heuristics/request-words.js";
import type { Exemption } from "../check.js";
import { type HeldEvent, isForData, isHeldWrite, isScript } from "../held-back.js";
import type { StepFacts } from "./facts.js";

/** A font or a script that was held back does not explain "Failed to load the cart". */
function lacksReply(message: string, { held }: StepFacts): boolean {
  const ofFile = NAMES_A_FILE.test(message);
  return NO_REPLY.test(message) && held.some((event) => ofFile || isForData(event));
}

/** The app's own way to say that a write failed, or code that goes on without its reply. */
function followsHeldWrite(message: string, { events }: StepFacts, error: AppEvent): boolean {
  const afterWrite = events.slice(0, events.indexOf(error)).some(isHeldWrite);
  return afterWrite && (!THROWN_BY_ENGINE.test(message) || NO_DATA.test(message));
}

/** `hljs` is short for `highlight.js`. */
const abbreviates = (name: string, file: string): boolean =>
  /^[a-z]{4,5}$/.test(name) && new RegExp(`^${[...name].join("[^]*?")}`).test(file.slice(0, 40));

function mayDefine({ url }: HeldEvent, expression: string): boolean {
  const address = url.replace(/[?#].*/s, "").toLowerCase();
  const file = address.replace(/.*\//s, "");
  const path = expression.replace(/^(window|globalThis|self)\./, "");
  const root = /[\w$]*/.exec(path)?.[0] ?? "";
  const parts = path.match(/[A-Za-z][a-z]{3,}/g) ?? [];
  const named = parts.some((part) => address.includes(part.toLowerCase()));
  return named || LIBRARY_GLOBAL.test(root) || BUNDLE.test(file) || abbreviates(root, file);
}

function lacksHeldScript(message: string, { held }: StepFacts): boolean {
  const expression = MISSING_NAME.exec(message)?.slice(1).find(Boolean);
  return expression !== undefined && held.filter(isScript).some((script) => mayDefine(script, expression));
}

export const FOLLOWS_FROM_HELD: Exemption<[string, StepFacts, AppEvent]>[] = [
  { name: "reply-held", means: "It says that a request failed, and one was held back.", applies: lacksReply },
  { name: "write-held", means: "It follows a write that was held back.", applies: followsHeldWrite },
  {
    name: "script-held",
    means: "It misses a name that a script which was held back may define.",
    applies: lacksHeldScript,
  },
];
