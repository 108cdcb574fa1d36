// What an app made of a form that was sent.
import { isFailedRequest } from "../../../core/events.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { type Outcome, succeeded } from "../../../core/outcome.js";
import { saysFailure, saysSuccess } from "../../../heuristics/scenario-words.js";
import { treeOf } from "../../../snapshot/tree.js";
import {
  appeared,
  hasDialog,
  isAnnounced,
  isControl,
  isInFrame,
  isRowField,
  MESSAGE_LENGTH,
  showing,
  textOf,
  textsOn,
  usableOn,
} from "./texts.js";

export interface Change {
  before: Observation;
  outcome: Outcome;
  after: Observation;
}

export interface Response {
  /** `unknown` where the step was not made or its request was held, or where nothing says how it went. */
  result: "accepted" | "refused" | "unknown";
  /** The texts that show the marked value as content, and not in a message. */
  records: UiNode[];
  success?: UiNode;
  /** The app's own words, or the field that it marked as invalid. */
  complaint?: UiNode;
  /** A dialog that had no field for the mark has closed, and this text has come into the page behind it. */
  news?: UiNode;
  /** A field still holds the marked value. */
  keepsText: boolean;
  /** A request that writes was answered, or may have been. */
  wrote: boolean;
}

/** The step was made, and proofwalk held back nothing that it may have needed. */
export const wasMade = ({ verdict, events, unsettled }: Outcome): boolean =>
  (succeeded(verdict) || verdict === "no_effect") &&
  !unsettled &&
  !events.some(
    (event) =>
      event.type === "held" && event.why !== "tracking" && !/image|font|stylesheet|media/.test(event.resource ?? ""),
  );

export const loadedPage = ({ outcome }: Change): boolean =>
  outcome.events.some((event) => event.type === "request" && event.resource === "document");

export function recordsOn(screen: Observation, mark: string): UiNode[] {
  const tree = treeOf(screen);
  const marked = showing(screen, mark).filter((node) => !isAnnounced(screen, node) && !isMessage(node, mark));
  // A card that is one link says its title twice.
  return marked.filter((node) => !marked.some((other) => tree.ancestors(other).includes(node)));
}

/** A short text that speaks of a success or a failure before it names the record, or just after. */
function isMessage(node: UiNode, mark: string): boolean {
  const [before = "", after = ""] = textOf(node).split(mark);
  const words = `${before} ${/^\W*(?:has|is|was)\b.*/.exec(after)?.[0] ?? ""}`;
  return !node.actionable && (saysSuccess(words) || saysFailure(words) || /^(hello|hi|welcome)\b/i.test(before));
}

export const holdsText = (screen: Observation, text: string): boolean =>
  usableOn(screen).some((node) => node.editable && node.value?.includes(text) && !isRowField(screen, node));

/** The messages that a step brought, a native alert among them. A new page has many new texts, so there only those count that are announced or head it. */
function messagesOf({ before, outcome, after }: Change): UiNode[] {
  const moved = before.url !== after.url;
  const added = new Set(appeared(before, after));
  // A toast may take the place of one with the same words.
  const isRenewed = (node: UiNode) => !moved && !treeOf(before).get(node.handle) && isAnnounced(after, node);
  const fresh = textsOn(after).filter(
    (node) => added.has(node) || (isRenewed(node) && !loadedPage({ before, outcome, after })),
  );
  const texts = fresh.filter(
    (node) =>
      textOf(node).length <= MESSAGE_LENGTH &&
      !isControl(node) &&
      (isAnnounced(after, node) ||
        (!isInFrame(after, node) &&
          (!(moved || node.actionable) || /success|thank|error|invalid/i.test(textOf(node))))),
  );
  const alerts = outcome.events.flatMap((event): UiNode[] =>
    event.type === "dialog" && event.dialog === "alert"
      ? [
          {
            handle: "",
            role: "alert",
            name: event.message,
            box: { x: 0, y: 0, ...after.viewport },
            visibility: "visible",
          },
        ]
      : [],
  );
  return [...alerts, ...texts];
}

function newsBehindDialog({ before, after }: Change, mark: string): UiNode | undefined {
  if (!hasDialog(before) || hasDialog(after) || before.url !== after.url || holdsText(before, mark)) return undefined;
  const added = appeared(before, after).filter((node) => !node.actionable && !isAnnounced(after, node));
  return added.length > 1 ? added.find((node) => showing(before, textOf(node)).length === 0) : undefined;
}

export function responseTo(change: Change, mark: string): Response {
  const { before, outcome, after } = change;
  const keepsText = holdsText(after, mark);
  const previews = keepsText ? recordsOn(before, mark).length : 0;
  const records = recordsOn(after, mark);
  const messages = messagesOf(change).filter((node) => !records.includes(node));
  const gained = records.length > previews;
  const news = newsBehindDialog(change, mark);
  // Where the record has come and the form is gone, "Not started" and "Required skills" are words of the record.
  const isTold = (node: UiNode) => !(gained || news) || keepsText || isAnnounced(after, node);
  const invalid =
    keepsText || !gained ? usableOn(after).find((node) => node.invalid && (keepsText || node.focused)) : undefined;
  const success = messages.find(
    (node) => saysSuccess(textOf(node)) && !saysFailure(textOf(node)) && /\s|^(saved|success)/i.test(textOf(node)),
  );
  const complaint =
    messages.find(
      (node) => isTold(node) && saysFailure(textOf(node)) && (keepsText || !success || isAnnounced(after, node)),
    ) ?? invalid;
  const requests = outcome.events.filter((event) => event.type === "request").filter(({ method }) => method !== "GET");
  // Of a POST that is answered with a redirect, only the page that follows is seen.
  const isPosted = loadedPage(change) && !new RegExp(`\\?.*${mark}`).test(after.url ?? "");
  const failed = requests.some(isFailedRequest);
  const result = !wasMade(outcome)
    ? "unknown"
    : complaint || failed
      ? "refused"
      : gained || success || news
        ? "accepted"
        : "unknown";
  return { result, records, success, complaint, news, keepsText, wrote: requests.length > 0 || isPosted };
}

/** A spinner or a text such as "Saving…" that was not there before. */
export function busySign(before: Observation, after: Observation): UiNode | undefined {
  const [added, old] = [appeared(before, after), new Set(before.nodes.map(({ handle }) => handle))];
  return usableOn(after).find(
    (node) =>
      (added.includes(node) && /^(\p{L}+ing\b.{0,30}(…|\.\.\.)|loading)$/iu.test(textOf(node))) ||
      (node.role === "progressbar" && !node.value && !old.has(node.handle)),
  );
}
