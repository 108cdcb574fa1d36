import { z } from "zod";
import { type ActionTable, defineAction, noAction, numeric } from "../model/action-table.js";

/** The `wait` action names no duration. */
const WAIT_SECONDS = 2;

const xy = { x: numeric, y: numeric };
const keys = z.array(z.string()).nullish();
const button = z.enum(["left", "right", "wheel", "back", "forward"]).nullish();

export const OPENAI_ACTIONS: ActionTable = {
  click: defineAction({ ...xy, button, keys }, (builder, input) => {
    const which = input.button ?? "left";
    if (which === "back" || which === "forward") return builder.do({ verb: which });
    const options = which === "left" ? {} : ({ button: which === "wheel" ? "middle" : which } as const);
    builder.press(builder.at(input.x, input.y), options, input.keys);
  }),
  double_click: defineAction({ ...xy, keys }, (builder, input) =>
    builder.press(builder.at(input.x, input.y), { count: 2 }, input.keys),
  ),
  move: defineAction(xy, (builder, { x, y }) => builder.moveTo(builder.at(x, y))),
  drag: defineAction({ path: z.array(z.object(xy)).min(2), keys }, (builder, input) => {
    builder.refuseHeldKeys(input.keys);
    builder.drag(input.path.map(({ x, y }) => builder.at(x, y)));
  }),
  scroll: defineAction(
    { ...xy, scroll_x: numeric.default(0), scroll_y: numeric.default(0), keys },
    (builder, input) => {
      builder.refuseHeldKeys(input.keys);
      builder.scrollBy({ x: input.scroll_x, y: input.scroll_y }, builder.at(input.x, input.y));
    },
  ),
  keypress: defineAction({ keys: z.array(z.string()) }, (builder, input) => builder.key(input.keys)),
  type: defineAction({ text: z.string() }, (builder, { text }) => builder.type(text)),
  wait: (builder) => builder.pause(WAIT_SECONDS),
  screenshot: noAction,
};
