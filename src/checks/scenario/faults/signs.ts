// What a page shows when proofwalk has failed its request. Such a request reaches no server.
import type { Action } from "../../../core/action.js";
import { isFailedRequest } from "../../../core/events.js";
import type { Observation } from "../../../core/observation.js";
import type { Change } from "../model/response.js";
import { textsOn } from "../model/texts.js";

/** An app may try again before it gives up and says so. */
export const PATIENCE_SECONDS = 2;

export const ANSWERS = { fail: "was answered with a 500", refuse: "was answered with a 403", drop: "got no answer" };
export type Fault = keyof typeof ANSWERS;

export const failedIn = ({ outcome }: Change) =>
  outcome.events.filter(isFailedRequest).filter(({ resource }) => /fetch|xhr/.test(resource));

export const isBlank = (screen: Observation): boolean => !screen.loading && textsOn(screen).length === 0;

export const EXPECT_MESSAGE: Action = { verb: "expect", target: "css:[role=alert], [role=status]", state: "visible" };
