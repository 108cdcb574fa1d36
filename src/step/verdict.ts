// From the facts of one delivered action to its verdict. Pure.
import type { Action, Verb } from "../core/action.js";
import { type AppEvent, isFailedRequest } from "../core/events.js";
import type { Delivery, Settling } from "../core/executor.js";
import type { Point } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { Guard } from "../core/outcome.js";
import { HOLD_REASONS, type HoldReason, liftingHint } from "../core/requests.js";
import { count, quoteValue } from "../core/text.js";
import { compareTrees, isUnchanged, type TreeChange } from "../snapshot/diff.js";
import { eventText, isTrouble } from "../snapshot/outcome-text.js";
import { treeOf } from "../snapshot/tree.js";
import { type ActionResult, rejected } from "./action-result.js";
import { addressOf, effectsOf, isStill, scrolledBetween, scrollText, shiftBetween, wayText } from "./effects.js";
import { crashResult } from "./guards.js";
import { type ReadBack, readBackFromTree } from "./read-back.js";

interface ActionFacts {
  /** With its values filled in. */
  action: Action;
  node?: UiNode;
  before: Observation;
  delivery: Extract<Delivery, { status: "delivered" | "unknown" }>;
  settling: Settling;
}

/** The screen need not show that these worked, so an unchanged one proves nothing. */
const UNSEEN: ReadonlySet<Verb> = new Set([
  "permission",
  "location",
  "state",
  "push",
  "native",
  "window",
  "app",
  "upload",
]);
const LOADING: ReadonlySet<Verb> = new Set(["open", "reload", "restart"]);

const HOLDING_GUARD: Partial<Record<HoldReason, Guard>> = {
  write: "writes",
  origin: "origin",
  change: "changes",
  sensitive: "irreversible",
};

function changeText({ added, removed, moved }: TreeChange): string {
  if (moved.length > 0) return `${count(moved.length, "element")} moved`;
  const gone = new Set(removed.map((node) => node.handle));
  const altered = added.filter((node) => gone.has(node.handle)).length;
  const parts = { changed: altered, appeared: added.length - altered, "went away": removed.length - altered };
  return Object.entries(parts)
    .filter(([, amount]) => amount > 0)
    .map(([what, amount], index) => `${index === 0 ? count(amount, "element") : amount} ${what}`)
    .join(", ");
}

function misreadHint(action: Action, node: UiNode | undefined, effects: string[]): string {
  if (action.verb === "type" && effects.length > 0)
    return "The app may format the text, or pass it on as a terminal does. If the diff shows it, go on; do not type it again.";
  const arrows = node?.role === "spinbutton" ? " If it takes no typing, use its buttons or key:ArrowUp*N." : "";
  return `The app may format, limit or refuse this value. See what it shows now.${arrows}`;
}

function fromReadBack(
  { matches, already, value }: ReadBack,
  { action, node }: ActionFacts,
  effects: string[],
): ActionResult {
  const field = action.verb === "set" || action.verb === "type";
  const reads = value === undefined || node?.secure ? undefined : quoteValue(value, 200);
  if (!matches) {
    const summary = reads
      ? `it reads back ${reads}, which is not what was asked`
      : "it could not be read back as asked";
    const hint = field ? misreadHint(action, node, effects) : undefined;
    return { verdict: "unverified", summary: [summary, ...effects].join("; "), hint };
  }
  if (already) return { verdict: "satisfied", summary: reads ? `it already reads ${reads}` : "that already holds" };
  return {
    verdict: "changed",
    summary: [reads ? `it reads ${reads}` : "it reads back as asked", ...effects].join("; "),
  };
}

/** Why a press that changed nothing had nothing to change. */
function alreadySo({ action, node, before, settling }: ActionFacts, loaded: boolean): string | undefined {
  if (action.verb === "viewport") {
    const { width, height } = settling.after.viewport;
    return width === action.width && height === action.height ? "the viewport already has that size" : undefined;
  }
  if (action.verb === "restart") return "it started again, and shows the same";
  if (action.verb === "open" && addressOf(action.url) === addressOf(settling.after.url))
    return "that page was already open";
  if (action.verb === "reload" && loaded) return "it loaded again, and shows the same";
  if (action.verb !== "press" || !node || (action.button ?? "left") !== "left" || action.holdMs) return undefined;
  const control = treeOf(before).controlOf(node) ?? node;
  if (control.editable && control.focused) return "the field already has the focus";
  if (control.role === "radio" && control.checked === true) return "it is already chosen";
  if (control.selected && ["tab", "option", "treeitem", "listitem", "row"].includes(control.role))
    return "it is already selected";
  const here = control.href !== undefined && control.href === before.url && !/#!?$/.test(control.href);
  return here || (control.current && control.role === "link") ? "it leads to the page that is already open" : undefined;
}

/** Says that a scroller is at its end only where its position shows that. */
function unscrolledHint({ action, node, settling: { after } }: ActionFacts): string {
  const scroll = node ? treeOf(after).get(node.handle)?.scroll : after.scroll;
  const other = "something else scrolls: name that with --in.";
  const down = action.verb === "scroll" && !action.dx ? action.dy : 0;
  if (!scroll || !down || scroll.maxY < 1 || scroll.y < 0) return `Either nothing more lies that way, or ${other}`;
  if ((down > 0 ? scroll.maxY - scroll.y : scroll.y) < 1) return `${node ? "It" : "The page"} is at its end.`;
  return `More lies that way, so its scrolling may be locked, as by a dialog. Or ${other}`;
}

function withoutChange(facts: ActionFacts, events: AppEvent[]): ActionResult {
  const { action, delivery, settling } = facts;
  const held = events.filter((event) => event.type === "held").find(({ why }) => HOLDING_GUARD[why]);
  if (held) return rejected(HOLDING_GUARD[held.why], eventText(held), liftingHint(held.why));
  const loaded = events.some((event) => event.type === "navigation");
  const sure = delivery.status === "delivered" && !settling.unsettled;
  const already =
    sure &&
    !events.some((event) => isFailedRequest(event) && event.resource === "document") &&
    alreadySo(facts, loaded);
  if (already) return { verdict: "satisfied", summary: already };
  if (loaded && !LOADING.has(action.verb))
    return { verdict: "changed", summary: "the page loaded again, and shows the same" };
  const doubt = [
    delivery.status === "unknown" ? (delivery.detail ?? "the input may not have arrived") : undefined,
    settling.doubt,
    settling.unsettled && "the app was still busy",
    ...events.map(
      (event) => event.type === "held" && `a request that it made was held back (${HOLD_REASONS[event.why].text})`,
    ),
    UNSEEN.has(action.verb) ? (delivery.detail ?? "the screen does not show whether it worked") : undefined,
  ].find(Boolean);
  if (doubt) {
    const hint = "Look at the app before you try again: the action may have taken place.";
    return { verdict: "unverified", summary: `no change was seen, but ${doubt}`, hint };
  }
  if (action.verb === "scroll" || action.verb === "swipe") {
    return {
      verdict: "no_effect",
      summary: "nothing moved",
      hint: unscrolledHint(facts),
    };
  }
  const trouble = events.find(isTrouble);
  if (trouble)
    return {
      verdict: "no_effect",
      summary: `nothing changed on screen; ${eventText(trouble)}`,
      hint: "The app met an error, and no message about it was seen.",
    };
  const asked = events.some((event) => event.type === "request");
  const hint = asked
    ? "It made a request, so check its result before you try again."
    : "If it should do something, that may be the bug.";
  return { verdict: "no_effect", summary: `the input arrived and nothing changed${asked ? " on screen" : ""}`, hint };
}

/** How far a dragged element really went, which says more than that it looks different. */
function carriedBy({ action, node, before, settling }: ActionFacts): string | undefined {
  const [from, to] = [before, settling.after].map((screen) => treeOf(screen).get(node?.handle)?.box);
  if (action.verb !== "drag" || !from || !to || from.width !== to.width || from.height !== to.height) return undefined;
  const moved = { x: to.x - from.x, y: to.y - from.y };
  return isStill(moved) ? undefined : `it moved ${wayText(moved)}`;
}

function scrollingOf(
  { action, before, delivery, settling }: ActionFacts,
  ambient: ReadonlySet<string>,
): Point | undefined {
  const meant = action.verb === "scroll" || action.verb === "swipe" || action.verb === "reveal";
  const told = delivery.scrolled ?? scrolledBetween(before, settling.after, ambient);
  return told ?? (meant && !before.scroll ? shiftBetween(before, settling.after) : undefined);
}

/** The result, and the change of the tree that goes with it. */
export function judge(facts: ActionFacts): ActionResult & { change?: TreeChange } {
  const { action, node, before, delivery, settling } = facts;
  const { after, unsettled } = settling;
  const events = delivery.events ?? [];
  const ended = action.verb === "app" && action.op === "terminate" && after.presence !== "crashed";
  const aside = (delivery.readBack ?? delivery.confirmed) !== undefined && before.presence === after.presence;
  const death = ended || aside ? undefined : crashResult(after);
  if (death) return { ...death, events };
  if (after.presence === "frozen") {
    return { verdict: "unverified", summary: "the app has stopped responding", hint: "Wait, or use restart.", events };
  }

  const ambient = new Set(settling.ambient);
  // Behind a native dialog, or in place of a usable tree, an empty tree is not a change.
  const blind = [before, after].some(
    (each) => each.degenerate || (each.dialog && each.nodes.length === 0) || each.presence !== "running",
  );
  const change = blind ? { added: [], removed: [], moved: [] } : compareTrees(before, after, ambient);
  const scrolled = scrollingOf(facts, ambient);
  const effects = [
    ...(ended && after.presence !== "running" && before.presence === "running" ? ["the app has ended"] : []),
    ...(delivery.confirmed ? [delivery.confirmed] : []),
    ...effectsOf(action, before, after, events, node),
    ...(scrolled && !isStill(scrolled) ? [scrollText(scrolled)] : []),
    ...(isUnchanged(change) ? [] : [changeText(change)]),
  ];
  if (effects.length === 0 && settling.repainted) effects.push(carriedBy(facts) ?? settling.repainted);
  const evidence = {
    change,
    events,
    unsettled,
    scrolled: action.verb === "scroll" ? (scrolled ?? { x: 0, y: 0 }) : scrolled,
  };

  const readBack =
    delivery.readBack ?? (after.degenerate ? undefined : readBackFromTree(action, before, after, node?.handle));
  if (readBack) {
    const others = effects.filter((effect) => !/^(the focus moved|1 element changed$)/.test(effect));
    return { ...fromReadBack(readBack, facts, others), ...evidence };
  }
  if (effects.length === 0) return { ...withoutChange(facts, events), ...evidence };
  const detail = delivery.status === "delivered" && delivery.detail ? [delivery.detail] : [];
  return { verdict: "changed", summary: [...effects, ...detail].join("; "), ...evidence };
}
