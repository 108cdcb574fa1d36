// What is learnt from a move: where it led, and what is worth doing again now.

import { type Outcome, succeeded } from "../../core/outcome.js";
import type { Untried } from "../../core/planner.js";
import { adds, holds } from "../../heuristics/label-words.js";
import type { ScreenGraph } from "../graph/graph.js";
import { nearestNamesake } from "../record/step-picture.js";
import { followUp } from "./follow-up.js";
import { type AvailableMove, type Move, reopen } from "./move.js";
import { availableMoves, type MoveMade, type ScreenInView, type ScreenPosition } from "./position.js";
import { shapeOf } from "./ranking.js";

const SCROLLS = { scroll: 3, "blind scroll": 10 } as Partial<Record<Move["type"], number>>;
const REVISITS = { changed: { priority: 25, times: 3 }, other: { priority: 0.9, times: 2 } };
const SKIPS: Record<string, Untried["why"]> = {
  irreversible: "irreversible",
  origin: "other origin",
  writes: "writes",
  changes: "changes",
  excluded: "excluded",
  disabled: "disabled",
  unsupported: "unreachable",
};

const wasMade = ({ verdict }: Outcome): boolean => succeeded(verdict) || /^(no_effect|unverified)$/.test(verdict);

/** After something was added or saved, the pages that were seen before may show more: the cart above all. */
function reopenPages(graph: ScreenGraph, { from, move, outcome }: MoveMade, here: ScreenPosition): void {
  const recounted = [...here.available].filter(([other, { node }]) => {
    const name = from.available.get(other)?.node?.name;
    return other !== move && name !== undefined && name !== node?.name && (other.address || holds(other.words));
  });
  for (const [other] of recounted.slice(0, 2)) reopen(other, REVISITS.changed);
  const wrote = outcome?.events.some((event) => event.type === "request" && event.method !== "GET");
  if (!wrote && recounted.length === 0 && !adds(move?.words ?? "")) return;
  for (const other of graph.frontier.moves.values()) {
    if (other.state !== "done" || other === move || !(other.address || other.framing)) continue;
    if (holds(other.words) && adds(move?.words ?? "")) reopen(other, { ...REVISITS.changed, times: 2 });
    else if (other.framing && other.address && other.times > 0) reopen(other, REVISITS.other);
  }
}

function learnScrolling(graph: ScreenGraph, move: Move, { from }: MoveMade, here: ScreenPosition): void {
  const before = from.view.observation;
  const after = here.view.observation;
  const names = new Set(before.nodes.map((node) => node.name));
  if (!here.available.has(move) || !(here.isNew || after.nodes.some((node) => !names.has(node.name)))) return;
  if (move.times < (SCROLLS[move.type] ?? 0)) {
    move.state = "open";
    from.screen.added.delete(move);
    here.screen.added.add(move);
  } else
    graph.frontier.notes.add(
      `On ${move.screen}, ${move.label} kept bringing more, and was stopped after ${move.times} times.`,
    );
}

/** A button that was held on two pages, such as "Unwatch", would be held on all, and each try costs a restart. */
function skipSameName(graph: ScreenGraph, { name }: Move): void {
  const sameName = [...graph.frontier.moves.values()].filter((other) => other.name === name);
  if (sameName.filter(({ skip }) => skip === "changes").length < 2) return;
  graph.frontier.heldNames.add(name);
  for (const other of sameName) if (other.times === 0) other.skip ??= "changes";
}

/** Records where a move or an exit led. */
export function learn(graph: ScreenGraph, made: MoveMade, here: ScreenPosition): void {
  const { from, key, move, travel, outcome } = made;
  const worked = outcome !== undefined && wasMade(outcome);
  const to = here.screen.id;
  // After a lost login or a held write the app is restarted, and that is not where the move leads.
  from.screen.ledTo.set(key, outcome && !worked ? from.screen.id : to);
  if (key === "restart" && worked) graph.root = to;
  const opened = outcome?.action.verb === "open" ? outcome.action.url : undefined;
  const address = opened ?? (worked && here.view.address === move?.address ? move?.address : undefined);
  if (address !== undefined && worked) graph.addresses.set(address, to);
  const loaded = outcome?.events.some((event) =>
    "resource" in event ? event.resource === "document" : event.type === "navigation" && event.status,
  );
  if (move?.address && !opened && from.view.address !== here.view.address && !loaded) graph.singlePage = true;
  if (!move) return;
  move.reached = true;
  if (worked && (travel || move.leadsTo === undefined)) move.leadsTo = to;
  if (!worked) move.skip = SKIPS[outcome?.guard ?? ""];
  if (move.skip === "changes") skipSameName(graph, move);
  if (!worked && move.skip) move.misses++;
  else if (!worked) graph.frontier.ranking.miss(move);
  if (travel && (move.state !== "open" || !worked)) return;
  move.state = worked || !outcome ? "done" : "open";
  if (!worked) return;
  // A tooltip that the pointer has brought may make a new screen of a press that did nothing.
  const isIdle = outcome.verdict === "no_effect";
  if (move.times++ === 0) graph.frontier.ranking.learn(move, shapeOf(from.view, here.view), here.isNew && !isIdle);
  if (isIdle) graph.frontier.ranking.noteIdle(move);
  const { priority } = move;
  move.priority = undefined;
  followUp(graph.frontier, { ...made, move, urged: priority !== undefined }, here);
  if (SCROLLS[move.type]) learnScrolling(graph, move, made, here);
  else if (!move.address && outcome.verdict === "changed") reopenPages(graph, made, here);
}

/** Marks as tried the moves that a step has made, where nobody said which one it was. */
export function learnFromStep({ frontier }: ScreenGraph, look: ScreenInView, outcome: Outcome): void {
  const { action, element } = outcome;
  if (!element || !wasMade(outcome)) return;
  const node = nearestNamesake(look.view.nodes, element, element.box);
  const isMade = ({ does, node: own }: AvailableMove): boolean => {
    if (!("form" in does)) {
      if (own !== node) return false;
      if (action.verb !== "set") return does.verb === action.verb;
      return does.verb === "set" ? !own?.options || does.value === action.value : own?.checked !== undefined;
    }
    const { submit, fields } = does.form;
    const inField = fields.some((field) => field === node);
    if (does.query !== undefined) return inField;
    const sends =
      action.verb === "key" ? inField && action.keys === "Enter" : action.verb === "press" && submit === node;
    return sends && fields.some(({ value, editable }) => editable && value);
  };
  for (const made of node ? availableMoves(look).filter(isMade) : []) {
    const move = frontier.enter(made, { screen: look.screen, page: look.view.page }, () => 0);
    if (move.times++ === 0) frontier.ranking.learn(move, new Set(), false);
    move.state = "done";
  }
}
