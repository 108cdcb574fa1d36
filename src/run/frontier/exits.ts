// The ways off a screen that are not among its own moves.
import type { Action } from "../../core/action.js";
import type { Capabilities } from "../../core/executor.js";
import { fold } from "../../core/text.js";
import { labelOf } from "../../snapshot/page/view.js";
import type { GraphEdge, ScreenGraph } from "../graph/graph.js";
import type { Move } from "./move.js";
import type { ScreenPosition } from "./position.js";

/** A restart is slow, and loses what the walk has built up. */
const RESTART_COST = 4;

/** Guesses at how to leave a new screen: by undoing the move that led to it, or as the screen before is left. */
export function exitsBack(
  from: ScreenPosition,
  move: Move | undefined,
  here: ScreenPosition,
  capabilities: Capabilities,
): GraphEdge[] {
  const inherited = from.view.page === here.view.page || move?.type === "blind scroll" ? from.screen.exits : [];
  const own = move ? undoing(from, move, here, capabilities) : [];
  return [...own, ...inherited.filter(({ key }) => !own.some((exit) => exit.key === key))];
}

function undoing(
  from: ScreenPosition,
  move: Move | undefined,
  here: ScreenPosition,
  { verbs, surface }: Capabilities,
): GraphEdge[] {
  const to = from.screen.id;
  const exit = (key: string, action: Action, cost = 1): GraphEdge[] =>
    (verbs as readonly string[]).includes(action.verb) ? [{ key, action, to, cost }] : [];
  if (move?.type === "blind scroll")
    return exit("scroll back", { verb: "scroll", dx: 0, dy: -Math.round(0.7 * here.view.observation.viewport.height) });
  const titles = [from.view.observation.title, from.view.heading].filter(Boolean).map(fold);
  const closers = [...here.available].filter(([other, { type, node }]) => {
    const named = !here.view.address && node?.role === "button" && titles.includes(fold(labelOf(node)));
    return (type === "exit" || named) && (other === move || !from.available.has(other) || !here.view.address);
  });
  const exits = closers.slice(0, 2).map(([{ key }]): GraphEdge => ({ key, to, cost: 1 }));
  if (here.view.hasModal && surface !== "mobile") exits.push(...exit("escape", { verb: "key", keys: "Escape" }));
  if (surface === "browser") return exits;
  if (here.view.hasModal) exits.push(...exit("dismiss", { verb: "dialog", answer: "dismiss" }, 2));
  // From a tab of the first screen, Back leaves the app.
  const wentDeeper = move && !here.available.has(move) && move.type !== "exit" && move.type !== "form";
  const left = [...from.available.keys()].filter((other) => here.available.has(other)).length < from.available.size / 2;
  return wentDeeper && left ? [...exits, ...exit("back", { verb: "back" })] : exits;
}

export const openingCost = (graph: ScreenGraph, address: string): number =>
  graph.singlePage && !address.includes("#") ? 3 : 1;

/** The exits that hold on any screen. */
export function jumps(graph: ScreenGraph, { verbs }: Capabilities): GraphEdge[] {
  const exits: GraphEdge[] = [];
  for (const [url, to] of verbs.includes("open") ? graph.addresses : []) {
    exits.push({ key: `open ${url}`, action: { verb: "open", url }, to, cost: openingCost(graph, url) });
  }
  if (graph.root === undefined || !verbs.includes("restart")) return exits;
  return [...exits, { key: "restart", action: { verb: "restart" }, to: graph.root, cost: RESTART_COST }];
}
