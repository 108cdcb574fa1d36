import { z } from "zod";
import { type ActionTable, defineAction, noAction, numeric } from "../model/action-table.js";
import { OWN_TOOLS } from "../model/own-tools.js";
import { DIRECTIONS, type StepBuilder } from "../model/step-builder.js";

/** How far `scroll` goes when the call names no distance. */
const DEFAULT_SCROLL_PIXELS = 300;

const xy = { x: numeric, y: numeric };
const maybe = numeric.nullish().transform((number) => number ?? undefined);
const maybeXy = { x: maybe, y: maybe };
const keys = z.union([z.string(), z.array(z.string())]);

const anyPoint = (builder: StepBuilder, { x, y }: { x?: number; y?: number }) =>
  x === undefined || y === undefined ? undefined : builder.at(x, y);

const click = (options?: Parameters<StepBuilder["press"]>[1]) =>
  defineAction(xy, (builder, { x, y }) => builder.press(builder.at(x, y), options));
const move = defineAction(xy, (builder, { x, y }) => builder.moveTo(builder.at(x, y)));
const chord = defineAction({ keys }, (builder, input) => builder.key(input.keys));

/** `magnitude` is on the grid, like a position. Models of either generation may send either argument. */
const scroll = (defaultPixels?: number) =>
  defineAction(
    { ...maybeXy, direction: z.enum(DIRECTIONS), magnitude: maybe, magnitude_in_pixels: maybe },
    (builder, input) => {
      const pixels = input.magnitude_in_pixels ?? (input.magnitude === undefined ? defaultPixels : undefined);
      const units = pixels === undefined ? "grid" : "pixels";
      builder.scroll(input.direction, anyPoint(builder, input), pixels ?? input.magnitude, units);
    },
  );

const dragPath = z.union([
  z
    .object({ start_x: numeric, start_y: numeric, end_x: numeric, end_y: numeric })
    .transform((path) => ({ x: path.start_x, y: path.start_y, destination_x: path.end_x, destination_y: path.end_y })),
  z.object({ ...xy, destination_x: numeric, destination_y: numeric }),
]);

/** Gemini 3.5 and later. */
const CURRENT: ActionTable = {
  click: click(),
  double_click: click({ count: 2 }),
  triple_click: click({ count: 3 }),
  middle_click: click({ button: "middle" }),
  right_click: click({ button: "right" }),
  long_press: defineAction({ ...xy, seconds: maybe }, (builder, { x, y, seconds = 2 }) =>
    builder.press(builder.at(x, y), { holdMs: seconds * 1000 }),
  ),
  move,
  mouse_down: defineAction(xy, (builder, { x, y }) => builder.buttonDown(builder.at(x, y))),
  mouse_up: defineAction(maybeXy, (builder, input) => builder.buttonUp(anyPoint(builder, input) ?? builder.pointer)),
  drag_and_drop: (builder, input) => {
    const { x, y, destination_x, destination_y } = dragPath.parse(input);
    builder.drag([builder.at(x, y), builder.at(destination_x, destination_y)]);
  },
  type: defineAction({ ...maybeXy, text: z.string(), press_enter: z.boolean().nullish() }, (builder, input) =>
    builder.type(input.press_enter ? input.text.replace(/\n?$/, "\n") : input.text, anyPoint(builder, input)),
  ),
  press_key: defineAction({ key: z.string() }, (builder, { key }) => builder.key(key)),
  key_down: defineAction({ key: z.string() }, (builder, { key }) => builder.keyDown(key)),
  key_up: defineAction({ key: z.string() }, (builder, { key }) => builder.keyUp(key)),
  hotkey: chord,
  scroll: scroll(DEFAULT_SCROLL_PIXELS),
  wait: defineAction({ seconds: maybe }, (builder, { seconds = 1 }) => builder.pause(seconds)),
  take_screenshot: noAction,
  navigate: defineAction({ url: z.string() }, (builder, { url }) => builder.open(url)),
  go_back: (builder) => builder.do({ verb: "back" }),
  go_forward: (builder) => builder.do({ verb: "forward" }),
};

/** Gemini 2.5 and 3 Flash Preview, where they differ. */
const LEGACY: ActionTable = {
  open_web_browser: noAction,
  wait_5_seconds: (builder) => builder.pause(5),
  click_at: click(),
  hover_at: move,
  move_to: move,
  type_text_at: defineAction(
    { ...xy, text: z.string(), press_enter: z.boolean().nullish(), clear_before_typing: z.boolean().nullish() },
    (builder, { x, y, text, press_enter, clear_before_typing }) => {
      if (clear_before_typing ?? true) builder.replaceAt(builder.at(x, y), text);
      else builder.type(text, builder.at(x, y));
      if (press_enter ?? true) builder.key("Enter");
    },
  ),
  key_combination: chord,
  scroll_document: scroll(),
  scroll_at: scroll(),
};

export const GEMINI_ACTIONS: ActionTable = { ...CURRENT, ...LEGACY, ...OWN_TOOLS };
