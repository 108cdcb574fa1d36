import type { Action } from "../../core/action.js";
import type { Policy } from "../../core/driver.js";
import type { Capabilities } from "../../core/executor.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { liftingHint, type OutgoingRequest, type RequestRules, type SentWrite } from "../../core/requests.js";
import { dismisses } from "../../heuristics/label-words.js";
import { holdsSettings } from "../../heuristics/write-words.js";
import { eventText } from "../../snapshot/outcome-text.js";
import { isShaded } from "../../snapshot/page/shade.js";
import { type ActionResult, rejected } from "../action-result.js";
import { type Decision, decide, holdFor, mayChange, standingRisk } from "./decide.js";
import { EnteredValues } from "./entered.js";
import { intentOf } from "./intent.js";
import type { Intent } from "./intent-types.js";
import { isInRow, namesakesOf } from "./surroundings.js";

/** Longer than an app waits with "Undo" before it sends a deletion. A context that is discarded need not wait. */
const UNSENT_MS = 15_000;
const REMEMBERED = 200;

interface GuardedStep {
  action: Action;
  node?: UiNode;
  screen: Observation;
  policy: Policy;
  onWrite(write: Omit<SentWrite, "step">): void;
}

function remember(keys: Set<string>, key: string): void {
  keys.add(key);
  if (keys.size > REMEMBERED) keys.delete(keys.values().next().value ?? "");
}

/** Judges the requests of the steps that planners make on one open app. */
export class WriteGuard {
  private readonly entered = new EnteredValues();
  /** Requests that came with moving about, so that one that polls is not taken for a button's. */
  private readonly reads = new Set<string>();
  /** Requests that were held, so that the app's retry is held too. */
  private readonly held = new Set<string>();
  /** The addresses at which the app stores the state of its own view. */
  private readonly viewStores = new Set<string>();
  private unsentUntil = 0;
  private previous?: Intent;
  /** The rules of the last step, if a planner made it. */
  rules?: RequestRules;

  constructor(private readonly capabilities: Capabilities) {}

  intentOf(action: Action, node: UiNode | undefined, screen: Observation, { signedIn }: Policy): Intent {
    const { entered, previous } = this;
    return intentOf(action, node, { screen, entered, previous, signedIn, userFiles: this.capabilities.userFiles });
  }

  /** The app starts afresh, so its page holds nothing back. */
  restarted(): void {
    this.unsentUntil = 0;
    this.previous = undefined;
    this.entered.edits.clear();
  }

  /** Says that a step is about to be made, and gives the rules for its requests. */
  begin({ action, node, screen, policy, onWrite }: GuardedStep): RequestRules {
    const intent = this.intentOf(action, node, screen, policy);
    this.previous = intent;
    const value = action.verb === "set" ? action.value : action.verb === "type" ? action.text.trim() : "";
    const field = node ?? screen.nodes.findLast(({ focused }) => focused);
    if (value && field) this.entered.add(field, value);
    if (value && field?.editable && intent.edits && !intent.own) this.entered.edits.add(value);

    const risk = standingRisk(intent, policy);
    const changes = intent.kind === "change" && !intent.own;
    const local = risk ? holdFor(risk) : changes && !mayChange(policy) ? "change" : undefined;
    const effect = intent.kind === "create" ? "create" : intent.own ? "own" : "other";
    this.rules = {
      everyResource: risk !== undefined,
      messages: { local, remote: !policy.allowWrites },
      onMessage(url) {
        if (intent.kind === "create" || intent.kind === "change") onWrite({ method: "WebSocket", url, effect });
      },
      judge: (request) => {
        const { hold, effect } = this.decide(request, intent, policy);
        if (effect) onWrite({ method: request.method, url: request.url, effect });
        return hold;
      },
    };
    return this.rules;
  }

  private decide(request: OutgoingRequest, intent: Intent, policy: Policy): Decision {
    const key = `${request.method} ${request.url} ${request.body?.slice(0, 2000) ?? ""}`;
    const decision = decide(request, { intent, policy, entered: this.entered, unsent: Date.now() < this.unsentUntil });
    if (request.method !== "POST") return decision;
    const moving = intent.kind === "navigate";
    if (moving && this.held.has(key)) return { hold: "change" };
    if (!moving && !intent.risk && this.reads.has(key)) return {};
    if (moving && !decision.hold && !decision.effect) remember(this.reads, key);
    if (!moving && !intent.risk && decision.hold === "change") remember(this.held, key);
    return decision;
  }

  /** A step whose own request was held did not do its work, whatever the page shows now. */
  conclude<R extends ActionResult>(result: R, before: Observation, after: Observation, policy: Policy): R {
    const intent = this.previous;
    if (!intent) return result;
    const incidental = intent.kind === "navigate" || intent.kind === "fill";
    const all = result.events?.filter((event) => event.type === "held") ?? [];
    // An app notes that its tour was seen, and how its panels stand. The step has done its work without that.
    const dismissed = dismissedOverlay(intent, before, after);
    for (const { url } of dismissed ? all : []) if (holdsSettings(url)) remember(this.viewStores, url);
    const isOfView = (url: string) => dismissed || (!intent.risk && !intent.edits && this.viewStores.has(url));
    const held = all
      .filter(({ why, url }) => why !== "change" || !isOfView(url))
      .find(({ why }) => why === "queued" || (!incidental && (why === "change" || why === "sensitive")));
    if (!held) {
      if (result.verdict === "changed" && !mayChange(policy) && removedInPage(intent, before, after))
        this.unsentUntil = policy.trials ? Number.POSITIVE_INFINITY : Date.now() + UNSENT_MS;
      return result;
    }
    // A page that was not told to leave may try again, or send the change along with the next request.
    const mayRetry = held.resource !== "document" || intent.risk !== undefined;
    if (mayRetry) this.unsentUntil = Date.now() + UNSENT_MS;
    const guard = held.why === "queued" ? "queued" : held.why === "change" ? "changes" : "irreversible";
    const refusal = rejected(guard, eventText(held), liftingHint(held.why));
    // Until the page that may hold a change is gone, nothing more can be created.
    return { ...result, ...refusal, discard: (policy.trials && (mayRetry || guard === "queued")) || undefined };
  }
}

/** A step that took a record off the page without a request may have left one for later. */
function removedInPage({ kind, risk, own, control }: Intent, before: Observation, after: Observation): boolean {
  if (kind !== "change" || own || before.url !== after.url) return false;
  if (risk?.sort === "delete" && !after.dialog && !after.nodes.some(({ modal }) => modal)) return true;
  if (!control) return false;
  const had = namesakesOf(control, before);
  return (had > 1 || isInRow(control, before)) && namesakesOf(control, after) === had - 1;
}

function dismissedOverlay({ control, risk, edits }: Intent, before: Observation, after: Observation): boolean {
  const isOverlaid = (screen: Observation): boolean =>
    isShaded(screen) || screen.nodes.some(({ visibility }) => visibility === "blocked");
  const label = control?.name || control?.description || "";
  return !risk && !edits && dismisses(label) && isOverlaid(before) && !isOverlaid(after);
}
