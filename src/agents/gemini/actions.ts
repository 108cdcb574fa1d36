import { z } from "zod";
import { DIRECTIONS, type Hands } from "../model/hands.js";
import { OWN_TOOLS } from "../model/own-tools.js";
import { look, numeric, type Vocabulary, word } from "../model/vocabulary.js";

/** How far `scroll` goes when the call names no distance. */
const DEFAULT_SCROLL_PIXELS = 300;

const xy = { x: numeric, y: numeric };
const maybe = numeric.nullish().transform((number) => number ?? undefined);
const maybeXy = { x: maybe, y: maybe };
const keys = z.union([z.string(), z.array(z.string())]);

const anyPoint = (hands: Hands, { x, y }: { x?: number; y?: number }) =>
  x === undefined || y === undefined ? undefined : hands.at(x, y);

const click = (options?: Parameters<Hands["press"]>[1]) =>
  word(xy, (hands, { x, y }) => hands.press(hands.at(x, y), options));
const move = word(xy, (hands, { x, y }) => hands.moveTo(hands.at(x, y)));
const chord = word({ keys }, (hands, input) => hands.key(input.keys));

/** `magnitude` is on the grid, like a position. Models of either generation may send either argument. */
const scroll = (defaultPixels?: number) =>
  word({ ...maybeXy, direction: z.enum(DIRECTIONS), magnitude: maybe, magnitude_in_pixels: maybe }, (hands, input) => {
    const pixels = input.magnitude_in_pixels ?? (input.magnitude === undefined ? defaultPixels : undefined);
    const units = pixels === undefined ? "grid" : "pixels";
    hands.scroll(input.direction, anyPoint(hands, input), pixels ?? input.magnitude, units);
  });

const dragPath = z.union([
  z
    .object({ start_x: numeric, start_y: numeric, end_x: numeric, end_y: numeric })
    .transform((path) => ({ x: path.start_x, y: path.start_y, destination_x: path.end_x, destination_y: path.end_y })),
  z.object({ ...xy, destination_x: numeric, destination_y: numeric }),
]);

/** Gemini 3.5 and later. */
const CURRENT: Vocabulary = {
  click: click(),
  double_click: click({ count: 2 }),
  triple_click: click({ count: 3 }),
  middle_click: click({ button: "middle" }),
  right_click: click({ button: "right" }),
  long_press: word({ ...xy, seconds: maybe }, (hands, { x, y, seconds = 2 }) =>
    hands.press(hands.at(x, y), { holdMs: seconds * 1000 }),
  ),
  move,
  mouse_down: word(xy, (hands, { x, y }) => hands.buttonDown(hands.at(x, y))),
  mouse_up: word(maybeXy, (hands, input) => hands.buttonUp(anyPoint(hands, input) ?? hands.pointer)),
  drag_and_drop: (hands, input) => {
    const { x, y, destination_x, destination_y } = dragPath.parse(input);
    hands.drag([hands.at(x, y), hands.at(destination_x, destination_y)]);
  },
  type: word({ ...maybeXy, text: z.string(), press_enter: z.boolean().nullish() }, (hands, input) =>
    hands.type(input.press_enter ? input.text.replace(/\n?$/, "\n") : input.text, anyPoint(hands, input)),
  ),
  press_key: word({ key: z.string() }, (hands, { key }) => hands.key(key)),
  key_down: word({ key: z.string() }, (hands, { key }) => hands.keyDown(key)),
  key_up: word({ key: z.string() }, (hands, { key }) => hands.keyUp(key)),
  hotkey: chord,
  scroll: scroll(DEFAULT_SCROLL_PIXELS),
  wait: word({ seconds: maybe }, (hands, { seconds = 1 }) => hands.pause(seconds)),
  take_screenshot: look,
  navigate: word({ url: z.string() }, (hands, { url }) => hands.open(url)),
  go_back: (hands) => hands.do({ verb: "back" }),
  go_forward: (hands) => hands.do({ verb: "forward" }),
};

/** Gemini 2.5 and 3 Flash Preview, where they differ. */
const LEGACY: Vocabulary = {
  open_web_browser: look,
  wait_5_seconds: (hands) => hands.pause(5),
  click_at: click(),
  hover_at: move,
  move_to: move,
  type_text_at: word(
    { ...xy, text: z.string(), press_enter: z.boolean().nullish(), clear_before_typing: z.boolean().nullish() },
    (hands, { x, y, text, press_enter, clear_before_typing }) => {
      if (clear_before_typing ?? true) hands.replaceAt(hands.at(x, y), text);
      else hands.type(text, hands.at(x, y));
      if (press_enter ?? true) hands.key("Enter");
    },
  ),
  key_combination: chord,
  scroll_document: scroll(),
  scroll_at: scroll(),
};

export const GEMINI_ACTIONS: Vocabulary = { ...CURRENT, ...LEGACY, ...OWN_TOOLS };
