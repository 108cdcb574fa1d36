/** A request that the app is about to send. */
export interface OutgoingRequest {
  method: string;
  url: string;
  /** Absent where there is none, or the executor cannot read it. */
  body?: string;
  /** Such as `document`, `fetch` or `image`. */
  resource?: string;
  /** The address of the page that sends it. */
  page?: string;
}

const TO_CHANGE = "--reset or --allow-destructive";

/** Why proofwalk holds a request back, and what lets it through. */
export const HOLD_REASONS = {
  write: { text: "it writes outside loopback", liftedBy: "--allow-writes" },
  change: { text: "it may change or delete what the run did not make", liftedBy: TO_CHANGE },
  queued: { text: "it may carry a change that an earlier step made in the page", liftedBy: TO_CHANGE },
  tracking: { text: "it records the visit", liftedBy: TO_CHANGE },
  sensitive: { text: "it may change credentials, pay or send to people", liftedBy: "--allow-destructive" },
  offline: { text: "offline", liftedBy: "leaving out --offline" },
  origin: { text: "another origin", liftedBy: "--allow-origin" },
} as const;
export type HoldReason = keyof typeof HOLD_REASONS;

export const liftingHint = (why: HoldReason): string => `Allow it with ${HOLD_REASONS[why].liftedBy}.`;

/** Where a step's WebSocket messages are held back. The page applies this itself, as a browser cannot pause them. */
export interface MessageRules {
  /** On loopback. Absent where they are sent. */
  local?: HoldReason;
  remote: boolean;
}

/** What a planner's step may send. The rules last until the next step, since a request may come late. */
export interface RequestRules {
  /** Undefined lets the request go. */
  judge(request: OutgoingRequest): HoldReason | undefined;
  /** `judge` must see pictures, scripts and the like too. */
  everyResource: boolean;
  messages: MessageRules;
  /** Is told of each WebSocket message that was sent. */
  onMessage(url: string): void;
}

/** A write that reached the app's server. */
export interface SentWrite {
  method: string;
  url: string;
  /** `own` changed or deleted something that the run had made. `other` needed a flag. */
  effect: "create" | "own" | "other";
  /** The step that sent it, in words. */
  step: string;
}
