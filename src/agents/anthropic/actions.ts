import { z } from "zod";
import { type ActionTable, defineAction, noAction, numeric, translate } from "../model/action-table.js";
import { OWN_TOOLS } from "../model/own-tools.js";
import { DIRECTIONS, type StepBuilder } from "../model/step-builder.js";

/** `scroll_amount` counts notches of a mouse wheel. */
const NOTCH_PIXELS = 100;
/** Each repeat is a step of its own, so one call must not use up the run. */
const MAX_REPEATS = 30;

const position = z.tuple([numeric, numeric]);

/** The `text` of a mouse action is a key that is held, not text to type. */
const heldKey = z.string().nullish();

const click = (options?: Parameters<StepBuilder["press"]>[1]) =>
  defineAction({ coordinate: position.nullish(), text: heldKey }, (builder, { coordinate, text }) =>
    builder.press(coordinate ? builder.at(...coordinate) : builder.pointer, options, text),
  );

const COMPUTER: ActionTable = {
  screenshot: noAction,
  zoom: (builder) => builder.remarks.push("Zoom is off. This is the whole screen."),
  cursor_position: (builder) => builder.remarks.push("The pointer is where you last put it."),
  left_click: click(),
  right_click: click({ button: "right" }),
  middle_click: click({ button: "middle" }),
  double_click: click({ count: 2 }),
  triple_click: click({ count: 3 }),
  mouse_move: defineAction({ coordinate: position }, (builder, { coordinate }) =>
    builder.moveTo(builder.at(...coordinate)),
  ),
  left_click_drag: defineAction(
    { start_coordinate: position, coordinate: position, text: heldKey },
    (builder, input) => {
      builder.refuseHeldKeys(input.text);
      builder.drag([builder.at(...input.start_coordinate), builder.at(...input.coordinate)]);
    },
  ),
  left_mouse_down: (builder) => builder.buttonDown(builder.pointer),
  left_mouse_up: (builder) => builder.buttonUp(builder.pointer),
  scroll: defineAction(
    { coordinate: position.nullish(), scroll_direction: z.enum(DIRECTIONS), scroll_amount: numeric, text: heldKey },
    (builder, { coordinate, scroll_direction, scroll_amount, text }) => {
      builder.refuseHeldKeys(text);
      const target = coordinate ? builder.at(...coordinate) : undefined;
      builder.scroll(scroll_direction, target, scroll_amount * NOTCH_PIXELS);
    },
  ),
  type: defineAction({ text: z.string() }, (builder, { text }) => builder.type(text)),
  key: defineAction(
    { text: z.string(), repeat: z.int().min(1).max(MAX_REPEATS).nullish() },
    (builder, { text, repeat }) => {
      for (let time = 0; time < (repeat ?? 1); time++) builder.key(text);
    },
  ),
  hold_key: defineAction({ text: z.string() }, (builder, { text }) => {
    builder.key(text);
    builder.remarks.push("A key cannot be held for a time, so it was pressed once.");
  }),
  wait: defineAction({ duration: numeric.default(1) }, (builder, { duration }) => builder.pause(duration)),
};

export const ANTHROPIC_ACTIONS: ActionTable = {
  ...COMPUTER,
  ...OWN_TOOLS,
  // The form from before the toolset, which a gateway may still give.
  computer: (builder, input) =>
    translate(COMPUTER, z.object({ action: z.string() }).parse(input).action, input, builder),
};
