// The ways off a screen that are not among its own moves.
import type { Action } from "../../core/action.js";
import type { Capabilities } from "../../core/executor.js";
import type { Turn } from "../../core/planner.js";
import { fold } from "../../core/text.js";
import { labelOf } from "../../snapshot/page/view.js";
import type { Atlas, Exit } from "./frontier.js";
import type { Move } from "./move.js";
import type { ScreenPosition } from "./position.js";

/** A restart is slow, and loses what the walk has built up. */
const RESTART_COST = 4;

/** Accepts a native dialog where the guards would let that pass. */
export async function answerTo(
  { observation: { dialog }, viewer, policy }: Turn,
  mark: string,
): Promise<Action | undefined> {
  if (!dialog) return undefined;
  const accept: Action = {
    verb: "dialog",
    answer: "accept",
    ...(dialog.type === "prompt" && { text: `Sample ${mark}` }),
  };
  // What a system alert asks for, such as the use of the camera, is not the scout's to grant.
  const refused =
    dialog.type === "system" || (dialog.type !== "alert" && (await viewer.preview(accept, { policy })).refusal);
  return refused ? { verb: "dialog", answer: "dismiss" } : accept;
}

/** Guesses at how to undo the move that led from one screen to a new one. */
export function exitsBack(
  from: ScreenPosition,
  move: Move | undefined,
  here: ScreenPosition,
  { verbs, surface }: Capabilities,
): Exit[] {
  const to = from.screen.id;
  const exit = (key: string, action: Action, cost = 1): Exit[] =>
    (verbs as readonly string[]).includes(action.verb) ? [{ key, action, to, cost }] : [];
  if (move?.type === "blind scroll")
    return exit("scroll back", { verb: "scroll", dx: 0, dy: -Math.round(0.7 * here.view.observation.viewport.height) });
  const titles = [from.view.observation.title, from.view.heading].filter(Boolean).map(fold);
  const closers = [...here.offers].filter(([other, { type, node }]) => {
    const named = !here.view.address && node?.role === "button" && titles.includes(fold(labelOf(node)));
    return (type === "exit" || named) && (other === move || !from.offers.has(other) || !here.view.address);
  });
  const exits = closers.slice(0, 2).map(([{ key }]): Exit => ({ key, to, cost: 1 }));
  if (here.view.hasModal && surface !== "mobile") exits.push(...exit("escape", { verb: "key", keys: "Escape" }));
  if (surface === "browser") return exits;
  if (here.view.hasModal) exits.push(...exit("dismiss", { verb: "dialog", answer: "dismiss" }, 2));
  // From a tab of the first screen, Back leaves the app.
  const wentDeeper = move && !here.offers.has(move) && move.type !== "exit" && move.type !== "form";
  const left = [...from.offers.keys()].filter((other) => here.offers.has(other)).length < from.offers.size / 2;
  return wentDeeper && left ? [...exits, ...exit("back", { verb: "back" })] : exits;
}

export const openingCost = (atlas: Atlas, address: string): number =>
  atlas.singlePage && !address.includes("#") ? 3 : 1;

/** The exits that hold on any screen. */
export function jumps(atlas: Atlas, { verbs }: Capabilities): Exit[] {
  const exits: Exit[] = [];
  for (const [url, to] of verbs.includes("open") ? atlas.addresses : []) {
    exits.push({ key: `open ${url}`, action: { verb: "open", url }, to, cost: openingCost(atlas, url) });
  }
  if (atlas.root === undefined || !verbs.includes("restart")) return exits;
  return [...exits, { key: "restart", action: { verb: "restart" }, to: atlas.root, cost: RESTART_COST }];
}
