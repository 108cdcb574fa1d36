// Whether one request of a planner's step is sent or held. Pure.
import type { Policy } from "../../core/driver.js";
import type { HoldReason, OutgoingRequest, SentWrite } from "../../core/requests.js";
import { isLoopback } from "../../core/target.js";
import { addressRisk, type Risk } from "../../snapshot/risk.js";
import type { EnteredValues } from "./entered.js";
import type { Intent } from "./intent-types.js";
import { describeRequest, type RequestFacts } from "./request.js";

const RECORD_PARAMETERS = ["id", "slug", "page", "title"];
const STATIC_FILE = /\.(m?js|css|woff2?|ttf|otf|png|jpe?g|gif|webp|avif|svg|ico)$/i;

/** With neither, the request is a read. */
export interface Decision {
  hold?: HoldReason;
  effect?: SentWrite["effect"];
}

interface Circumstances {
  intent: Intent;
  policy: Policy;
  entered: EnteredValues;
  /** The page may hold a change that it has yet to send. */
  unsent: boolean;
}

export const mayChange = ({ allowDestructive, resets }: Policy): boolean => allowDestructive || resets === true;

/** Restoring the data undoes a deletion. It does not undo a payment, a message or what was done to a user's files. */
export const holdFor = ({ sort }: Risk): HoldReason =>
  sort === "delete" || sort === "confirmation" || sort === "preference" ? "change" : "sensitive";

/** The risk of a step that neither a flag nor the run's own mark has lifted. */
export function standingRisk({ risk, own }: Intent, policy: Policy): Risk | undefined {
  if (!risk || policy.allowDestructive) return undefined;
  return holdFor(risk) === "change" && (policy.resets || (own && policy.throwaway)) ? undefined : risk;
}

function followsFromMoving(request: OutgoingRequest, facts: RequestFacts, { control }: Intent): boolean {
  // Rails and Inertia send a POST to the address of a link that stands for a button.
  const postsToLink = request.url === control?.href && request.page !== request.url && !facts.says("view");
  const changes = facts.says("changes") && !facts.says("view");
  return facts.method === "POST" && !(facts.mutates || facts.says("destroys") || changes || postsToLink);
}

function creates(facts: RequestFacts, { intent, entered }: Circumstances): boolean {
  if (facts.says("destroys") || facts.method === "DELETE") return false;
  if (facts.says("cart")) return true;
  const carriesValue = facts.values.some((value) => entered.has(value) || entered.isMarked(value));
  // Many apps save a new record and an old one through the same operation, which then names the old one.
  const changes = facts.says("changes") && (facts.namesRecord || !carriesValue);
  if (facts.method !== "POST" || facts.endsInId || changes) return false;
  // A request about an existing record that holds nothing of the form only came along with it, as one on blur does.
  return intent.needs === "no id" ? !facts.namesRecord : carriesValue || (!intent.needs && !facts.namesRecord);
}

/** Where the button's words are not known, the request may say so itself, as `POST /repo/create` does. */
function saysItCreates(facts: RequestFacts, { intent, entered }: Circumstances): boolean {
  const onlyCreates = facts.says("creates") && !facts.says("changes") && !facts.says("destroys") && !facts.endsInId;
  const isMarked = facts.values.some((value) => entered.isMarked(value));
  return facts.method === "POST" && intent.beganEmpty === true && onlyCreates && isMarked;
}

/** A wiki names its page in the query, as in `doku.php?id=…`. */
function isAtOwnAddress({ url, page }: OutgoingRequest, facts: RequestFacts, entered: EnteredValues): boolean {
  const { pathname, searchParams } = new URL(url);
  const names = url === page && facts.pathIds.length === 0 ? RECORD_PARAMETERS.map((key) => searchParams.get(key)) : [];
  return entered.isMarked(pathname) || entered.isMarked(names.find(Boolean) ?? "");
}

function changesOwnRecord(request: OutgoingRequest, facts: RequestFacts, { intent, entered }: Circumstances): boolean {
  const addressed = isAtOwnAddress(request, facts, entered);
  return (
    addressed || (intent.own === true && (facts.namesRecord || facts.values.some((value) => entered.isMarked(value))))
  );
}

export function decide(request: OutgoingRequest, circumstances: Circumstances): Decision {
  const { intent, policy, entered, unsent } = circumstances;
  const isFile = request.method === "GET" && STATIC_FILE.test(new URL(request.url).pathname);
  const risk = standingRisk(intent, policy);
  if (isFile) return {};
  if (risk) return { hold: holdFor(risk) };

  const facts = describeRequest(request);
  const deletes = addressRisk(request.url)?.sort === "delete" && facts.method === "GET";
  if (facts.safe && !deletes) return {};
  if (!isLoopback(request.url) && !policy.allowWrites) return { hold: "write" };
  const savesEdit = facts.values.some((value) => entered.edits.has(value));
  if (facts.reads && !savesEdit) return {};
  if (facts.says("sensitive") && !facts.says("signsIn") && !policy.allowDestructive) return { hold: "sensitive" };

  const harmless = (): Decision | undefined => {
    if (changesOwnRecord(request, facts, circumstances)) return { effect: "own" };
    if (intent.kind === "create" && creates(facts, circumstances)) return { effect: "create" };
    if (saysItCreates(facts, circumstances)) return { effect: "create" };
    return intent.kind === "navigate" && !savesEdit && followsFromMoving(request, facts, intent) ? {} : undefined;
  };
  const decision = harmless();
  if (mayChange(policy)) return decision ?? { effect: "other" };
  if (decision) return unsent ? { hold: "queued" } : decision;
  return { hold: facts.says("tracks") ? "tracking" : "change" };
}
