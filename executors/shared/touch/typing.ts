// Fills fields and reads them back. A tool's success says nothing of what a field holds afterwards.
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery, PerformOptions } from "../../../src/core/executor.js";
import type { UiNode } from "../../../src/core/observation.js";
import {
  already,
  DELIVERED,
  notDelivered,
  pick,
  rejected,
  TOGGLE_WORDS,
  unknownResult,
  unsupported,
  verified,
} from "../delivery.js";
import { splitChord } from "../keys.js";
import { bullets } from "../native/element.js";
import { aim } from "./aim.js";
import type { KeyChord } from "./device.js";
import { press } from "./gestures.js";
import { mayBeEmpty, nodeIn, type ScreenTracker, sameBox, type TouchScreen } from "./screen.js";

/** A slider reports whole percentages, and a finger places its knob only to within a few of them. */
const SLIDER = { same: 0.005, tolerance: 0.03, knob: 32, dragMs: 600 };
/** How much to erase from a secure field that does not say how much it holds. */
const UNKNOWN_LENGTH = 64;
const READS_FOR_FOCUS = 3;
/** Even a field for numbers takes this. */
const PROBE = "1";
const MODIFIERS = {
  Alt: "Alt",
  Option: "Alt",
  Control: "Control",
  Ctrl: "Control",
  Meta: "Meta",
  Cmd: "Meta",
  Command: "Meta",
  Shift: "Shift",
} as const;

const focusedIn = ({ observation }: TouchScreen) => observation.nodes.find((node) => node.focused && node.editable);
const shownAs = (field: UiNode, text: string): string => (field.secure ? bullets(text) : text);

/** A field may get a new handle when it takes the focus, as a search bar does that moves up or loses its label. */
function follow(screen: TouchScreen, field: UiNode): UiNode | undefined {
  const fields = screen.observation.nodes.filter((node) => node.editable && node.visibility !== "blocked");
  return (
    nodeIn(screen, field.handle) ??
    fields.find((node) => node.focused || sameBox(node.box, field.box)) ??
    (fields.length === 1 ? fields[0] : undefined)
  );
}

async function refreshField(tracker: ScreenTracker, field: UiNode): Promise<UiNode> {
  const screen = await tracker.refresh();
  const now = screen.observation.presence === "running" && !screen.observation.dialog && follow(screen, field);
  if (now) return now;
  throw unknownResult("The field went out of reach before the text was typed.");
}

/** Focuses a field. It throws if the focus does not arrive, so that no text lands in another field. */
async function focus(tracker: ScreenTracker, spot: Spot): Promise<UiNode | undefined> {
  let field = spot.handle === undefined ? undefined : await tracker.node(spot.handle);
  if (field && (tracker.input.reportsFocus ? field.focused : tracker.tappedField === field.handle)) return field;
  await press(tracker, { verb: "press", target: spot });
  if (!field?.editable) {
    const screen = await tracker.refresh();
    if (screen.observation.presence !== "running" || screen.observation.dialog)
      throw unknownResult("The tap led away from the app.");
    return focusedIn(screen);
  }
  for (let reads = 0; reads < READS_FOR_FOCUS; reads++) {
    field = await refreshField(tracker, field);
    tracker.tappedField = field.handle;
    if (field.focused || !tracker.input.reportsFocus) return field;
  }
  const screen = await tracker.current();
  if (screen.observation.keyboard && !focusedIn(screen)) return field;
  throw notDelivered("The field did not take the keyboard, so nothing was typed.");
}

/** Returns what the field shows afterwards. */
async function empty(tracker: ScreenTracker, field: UiNode): Promise<string | undefined> {
  const held = field.value;
  if (held === "") return undefined;
  await tracker.input.erase(held?.length ?? UNKNOWN_LENGTH);
  const { handle, value, secure } = await refreshField(tracker, field);
  if (secure || value === undefined || tracker.hints.has(handle)) return undefined;
  // Text that appears in a field as it is emptied is its placeholder.
  if (value === "" || !held?.includes(value)) tracker.hints.set(handle, value);
  return value;
}

/** Types a digit and takes it back. It replaces a placeholder, and adds to real text. */
async function requireEmpty(tracker: ScreenTracker, field: UiNode): Promise<UiNode> {
  await (await tracker.input.prepareText(PROBE, false))();
  const probed = (await refreshField(tracker, field)).value;
  if (probed !== field.value) await tracker.input.key({ key: "Backspace", modifiers: [] });
  const now = await refreshField(tracker, field);
  tracker.hints.set(now.handle, probed === PROBE ? (now.value ?? "") : "");
  if (probed === PROBE && now.value === field.value) return { ...now, value: "" };
  // A field that selects its text on a tap has lost that text to the digit.
  if (probed === PROBE) await (await tracker.input.prepareText(field.value ?? "", false))();
  throw rejected("changes", "The field holds text of the user's, which this device does not tell from a placeholder.");
}

/** Reads a second time if the first value is wrong, because typing may still be arriving. */
async function readBack(tracker: ScreenTracker, field: UiNode, isRight: (now: UiNode) => boolean): Promise<Delivery> {
  let now = follow(await tracker.refresh(), field);
  if (!now || !isRight(now)) now = follow(await tracker.refresh(), field);
  if (!now || (now.editable && now.value === undefined)) throw unknownResult("The field cannot be read back.");
  return verified(isRight(now), now.value ?? String(now.checked));
}

async function slide(tracker: ScreenTracker, slider: UiNode, value: string): Promise<Delivery> {
  const share = (text = "") => (text.endsWith("%") ? Number.parseFloat(text) / 100 : Number(text || Number.NaN));
  const inPercent = slider.value?.endsWith("%") === true;
  // A bare number is in the unit that the slider shows.
  const [wanted, held] = [share(inPercent && Number(value) >= 1 ? `${value}%` : value), share(slider.value)];
  if (!(wanted >= 0 && wanted <= 1))
    throw unsupported("A slider here is set by its share of the track.", "Give a percentage, such as 40%.");
  const known = held >= 0 && held <= 1 && inPercent;
  if (known && Math.abs(held - wanted) < SLIDER.same) return already(slider.value);
  // The knob's middle stops short of the track's ends.
  const margin = Math.min(slider.box.height, SLIDER.knob) / 2;
  const { y } = await aim(tracker, { handle: slider.handle });
  const at = (part: number) => ({ x: slider.box.x + margin + (slider.box.width - 2 * margin) * part, y });
  await tracker.input.stroke({ from: at(known ? held : 0.5), to: at(wanted), ms: SLIDER.dragMs });
  if (!known) throw unknownResult("The slider does not report its value as a percentage, so it cannot be read back.");
  return readBack(tracker, slider, (now) => Math.abs(share(now.value) - wanted) <= SLIDER.tolerance);
}

export async function set(
  tracker: ScreenTracker,
  { target, value }: ExactOf<"set">,
  { secret = false, ifEmpty }: PerformOptions,
): Promise<Delivery> {
  const node = target.handle === undefined ? undefined : await tracker.node(target.handle);
  if (node?.checked !== undefined) {
    const wanted = pick(TOGGLE_WORDS, value, "state");
    if (node.checked === wanted) return already(String(wanted));
    await press(tracker, { verb: "press", target });
    return readBack(tracker, node, (now) => now.checked === wanted);
  }
  if (node?.role === "slider") return slide(tracker, node, value);
  if (node && !node.secure && node.value === value && !mayBeEmpty(node)) return already(value);
  if (node?.role === "spinbutton" && tracker.input.adjust) {
    await tracker.input.adjust(node, value);
    return readBack(tracker, node, (now) => now.value === value);
  }
  if (node && !node.editable)
    throw unsupported("This control takes no value here.", "Press it, then press the choice.");

  const typeIt = await tracker.input.prepareText(value, secret || node?.secure === true);
  let field = await focus(tracker, target);
  if (field && ifEmpty && mayBeEmpty(field)) field = await requireEmpty(tracker, field);
  const left = field && (await empty(tracker, field));
  if (value) await typeIt();
  if (!field)
    throw unknownResult("No field is known at that point, so nothing was erased and the text cannot be read back.");
  const unsure = (await tracker.current()).state.tree?.hidesPlaceholders && left;
  if (unsure && (value === left || (value === "" && !tracker.hints.has(field.handle))))
    throw unknownResult("This device does not tell a field's placeholder from its text, so it cannot be read back.");
  return readBack(tracker, field, (now) => {
    const isRight = now.value === shownAs(now, value);
    // Text that could not be erased, and that typing has replaced, was the placeholder.
    if (isRight && unsure) tracker.hints.set(now.handle, left);
    return isRight;
  });
}

export async function type(
  tracker: ScreenTracker,
  { target, text }: ExactOf<"type">,
  { secret = false }: PerformOptions,
): Promise<Delivery> {
  const screen = await tracker.current();
  const active = focusedIn(screen) ?? (tracker.input.reportsFocus ? undefined : nodeIn(screen, tracker.tappedField));
  const aimedAt = target ? nodeIn(screen, target.handle) : active;
  const typeIt = await tracker.input.prepareText(text, secret || aimedAt?.secure === true);
  const field = target ? await focus(tracker, target) : active;
  if (
    !field &&
    !target &&
    tracker.input.reportsFocus &&
    !screen.observation.keyboard &&
    !screen.observation.degenerate
  ) {
    throw notDelivered("No field has the keyboard.", "Press a field first, or use set.");
  }
  await typeIt();
  // A line feed may submit the field and leave the screen, so the tree has to tell what came of it.
  if (!field || text.includes("\n")) return DELIVERED;
  return readBack(tracker, field, (now) => now.value !== field.value && (now.value ?? "").includes(shownAs(now, text)));
}

function chordOf(keys: string): KeyChord {
  const { key, held } = splitChord(keys);
  return { key: key === " " ? "Space" : key, modifiers: held.map((part) => pick(MODIFIERS, part, "modifier")) };
}

export async function key(tracker: ScreenTracker, { keys, target }: ExactOf<"key">): Promise<undefined> {
  const chord = chordOf(keys);
  if (target?.handle && !(await tracker.node(target.handle)).editable) {
    throw unsupported("Only a text field can be given the keyboard here.", "Press the element instead.");
  }
  if (target) await focus(tracker, target);
  if (chord.modifiers.length === 0 && [...chord.key].length === 1)
    await (await tracker.input.prepareText(chord.key, false))();
  else await tracker.input.key(chord);
  if (/^(Tab|Enter|Escape)$/i.test(chord.key)) tracker.tappedField = undefined;
}
