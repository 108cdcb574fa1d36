// What a move has begun is finished first: the form that it opened, the next step of a wizard, the record that it made.
import type { UiNode } from "../../core/observation.js";
import { finishes, goesForward } from "../../heuristics/label-words.js";
import { likeness } from "../../snapshot/identity.js";
import { sameFormOn, takesText } from "../../snapshot/page/forms.js";
import { labelOf } from "../../snapshot/page/view.js";
import type { Frontier } from "./frontier.js";
import { type AvailableMove, type Move, reopen } from "./move.js";
import type { MoveMade, ScreenPosition } from "./position.js";

const FINISHING = 40;
const WIZARD = { priority: FINISHING - 5, times: 8 };
/** So many controls of a new record are tried at once. */
const OF_A_RECORD = 2;
const PARTS_OF_A_RECORD = 10;
/** Two records with so many tabs in common are of one sort. */
const LIKE_PARTS = 3;
/** Screens that share no more than this of their text show another state. */
const ANOTHER_STATE = 0.85;

/** A form counts as completed when it has gone, or has emptied its fields. */
function isCompleted({ from, move, outcome }: MoveMade, here: ScreenPosition): boolean {
  const does = move && from.available.get(move)?.does;
  if (!does || !("form" in does) || move.searches || !does.send || outcome?.verdict !== "changed") return false;
  if (outcome.action.verb !== "press" && outcome.action.verb !== "key") return false;
  const again = sameFormOn(here.view, does.form);
  // The fields were empty when the move began.
  const holds = ({ value, secure }: UiNode, at: number) => value && !secure && value !== does.form.fields[at]?.value;
  return !again?.fields.some((field, at) => takesText(field) && holds(field, at));
}

function continueWizard(fresh: Move[], { from, outcome }: MoveMade, here: ScreenPosition): void {
  const isForward = ({ node, address }: Pick<AvailableMove, "node" | "address">): boolean =>
    node?.role === "button" && !address && goesForward(labelOf(node));
  const hasForm = [...here.available.keys()].some((move) => move.type === "form" && move.times === 0 && !move.searches);
  const hasPager = here.view.nodes.some(({ actionable, name }) => actionable && name === "2") && fresh.length === 0;
  const wentForward = goesForward(outcome?.element?.name ?? "");
  for (const [move, option] of hasForm ? [] : here.available) {
    const wasDisabled = from.view.tree.get(option.node?.handle)?.disabled && move.type !== "risky";
    const goesOn = isForward(option) && (wasDisabled || (here.isNew && !hasPager));
    const isLast = wasDisabled || (wentForward && fresh.includes(move) && finishes(option.words));
    if (goesOn || (isLast && move.times === 0 && move.type === "button")) reopen(move, WIZARD);
  }
  // The way forward waits for a choice.
  const waits = here.view.nodes.some((node) => node.disabled && isForward({ node }));
  const choice = fresh.find(
    ({ type, framing }) => !framing && /^(button|clickable|switch|choice|form part)$/.test(type),
  );
  if (waits && choice && !hasForm) choice.priority = WIZARD.priority;
}

/** A button may do nothing because its page is empty, as "Next card" does in an empty deck. */
function retryIdle({ move, outcome }: MoveMade, here: ScreenPosition): void {
  const wasIdle = move?.type === "button" && move.times === 1 && outcome?.verdict === "no_effect";
  if (!wasIdle && ![...here.available.keys()].some(({ idleAmid }) => idleAmid)) return;
  const said = new Set(here.view.nodes.flatMap((node) => (here.view.isFraming(node) ? [] : node.name)));
  if (wasIdle) move.idleAmid = said;
  for (const other of here.available.keys()) {
    if (!other.idleAmid || other.framing || likeness(other.idleAmid, said) > ANOTHER_STATE) continue;
    other.idleAmid = undefined;
    reopen(other, { priority: FINISHING / 2, times: 2 });
  }
}

/** The links to the pages just below this one, as the tabs of a project are. */
function partsOf(moves: Move[], { view: { address } }: ScreenPosition): Move[] {
  const isBelow = (other = "") => other.startsWith(`${address}/`) && !/[/?]/.test(other.slice(`${address}/`.length));
  return moves.filter((move) => isBelow(move.address) && !move.minor);
}

const lastSegment = ({ address }: Move): string | undefined => address?.split("/").at(-1);

/** A record with the tabs of one that has been gone through may have some more. Those are areas that have not been seen. */
function unseenParts(parts: Move[], { moves }: Frontier): Move[] {
  if (parts.length <= LIKE_PARTS) return [];
  const seen = new Set([...moves.values()].filter(({ times }) => times).map(lastSegment));
  const unseen = parts.filter((part) => !seen.has(lastSegment(part)));
  return parts.length - unseen.length >= LIKE_PARTS ? unseen : [];
}

/** `urged` says that the move itself was a follow-up. */
export function followUp(
  frontier: Frontier,
  made: MoveMade & { move: Move; urged: boolean },
  here: ScreenPosition,
): void {
  const { move, urged } = made;
  const untried = [...here.available.keys()].filter((other) => other.times === 0 && frontier.isPending(other));
  const fresh = untried.filter((other) => !made.from.available.has(other));
  const completed = isCompleted(made, here);
  const begun = completed || move.creating || (urged && !move.isPart);
  for (const other of here.available.keys()) {
    const isNext = other.after === move.key || (begun && !made.from.available.has(other) && !other.framing);
    if (isNext && other.times === 0 && !other.searches && /^(empty )?form$/.test(other.type))
      other.priority = FINISHING;
  }
  retryIdle(made, here);
  if (!move.address) continueWizard(fresh, made, here);
  // What a drag has put down is opened.
  const dropped = move.type === "drag" ? fresh.filter(({ type }) => type === "double press") : [];
  const ofRecord =
    completed || (move.own && urged && move.address) ? fresh.filter(({ own, type }) => own && type !== "risky") : [];
  for (const other of [...dropped, ...ofRecord].slice(0, OF_A_RECORD)) other.priority ??= FINISHING / 2;
  const parts = partsOf(untried, here);
  const isOwn = completed && here.view.address?.includes(frontier.mark);
  for (const part of (isOwn ? parts : unseenParts(parts, frontier)).slice(0, PARTS_OF_A_RECORD)) {
    part.priority ??= FINISHING / 3;
    part.isPart = true;
  }
  const addsToPart = move.isPart ? fresh.find(({ creating, framing }) => creating && !framing) : undefined;
  if (addsToPart) addsToPart.priority ??= FINISHING / 2;
  move.completed ||= completed;
  if (completed) frontier.ranking.finish(move);
  if (!completed || !move.signsIn) return;
  // After a sign-up, the same values get through the login.
  for (const other of frontier.moves.values())
    if (other.signsIn && !other.completed) reopen(other, { priority: FINISHING, times: 2 });
}
