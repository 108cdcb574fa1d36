import { z } from "zod";
import { DIRECTIONS, type Hands } from "../model/hands.js";
import { OWN_TOOLS } from "../model/own-tools.js";
import { look, numeric, say, type Vocabulary, word } from "../model/vocabulary.js";

/** `scroll_amount` counts notches of a mouse wheel. */
const NOTCH_PIXELS = 100;
/** Each repeat is a step of its own, so one call must not use up the run. */
const MAX_REPEATS = 30;

const position = z.tuple([numeric, numeric]);

/** `text` is a key that is held, not text to type. */
const click = (options?: Parameters<Hands["press"]>[1]) =>
  word({ coordinate: position.nullish(), text: z.string().nullish() }, (hands, { coordinate, text }) =>
    hands.press(coordinate ? hands.at(...coordinate) : hands.pointer, options, text),
  );

const COMPUTER: Vocabulary = {
  screenshot: look,
  zoom: (hands) => hands.remarks.push("Zoom is off. This is the whole screen."),
  cursor_position: (hands) => hands.remarks.push("The pointer is where you last put it."),
  left_click: click(),
  right_click: click({ button: "right" }),
  middle_click: click({ button: "middle" }),
  double_click: click({ count: 2 }),
  triple_click: click({ count: 3 }),
  mouse_move: word({ coordinate: position }, (hands, { coordinate }) => hands.moveTo(hands.at(...coordinate))),
  left_click_drag: word({ start_coordinate: position, coordinate: position }, (hands, input) =>
    hands.drag([hands.at(...input.start_coordinate), hands.at(...input.coordinate)]),
  ),
  left_mouse_down: (hands) => hands.buttonDown(hands.pointer),
  left_mouse_up: (hands) => hands.buttonUp(hands.pointer),
  scroll: word(
    { coordinate: position.nullish(), scroll_direction: z.enum(DIRECTIONS), scroll_amount: numeric },
    (hands, { coordinate, scroll_direction, scroll_amount }) =>
      hands.scroll(scroll_direction, coordinate ? hands.at(...coordinate) : undefined, scroll_amount * NOTCH_PIXELS),
  ),
  type: word({ text: z.string() }, (hands, { text }) => hands.type(text)),
  key: word({ text: z.string(), repeat: z.int().min(1).max(MAX_REPEATS).nullish() }, (hands, { text, repeat }) => {
    for (let time = 0; time < (repeat ?? 1); time++) hands.key(text);
  }),
  hold_key: word({ text: z.string() }, (hands, { text }) => {
    hands.key(text);
    hands.remarks.push("A key cannot be held for a time, so it was pressed once.");
  }),
  wait: word({ duration: numeric.default(1) }, (hands, { duration }) => hands.pause(duration)),
};

export const ANTHROPIC_ACTIONS: Vocabulary = {
  ...COMPUTER,
  ...OWN_TOOLS,
  // The form from before the toolset, which a gateway may still give.
  computer: (hands, input) => say(COMPUTER, z.object({ action: z.string() }).parse(input).action, input, hands),
};
