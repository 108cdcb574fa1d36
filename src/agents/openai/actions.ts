import { z } from "zod";
import { look, numeric, type Vocabulary, word } from "../model/vocabulary.js";

/** The `wait` action names no duration. */
const WAIT_SECONDS = 2;

const xy = { x: numeric, y: numeric };
const keys = z.array(z.string()).nullish();
const button = z.enum(["left", "right", "wheel", "back", "forward"]).nullish();

export const OPENAI_ACTIONS: Vocabulary = {
  click: word({ ...xy, button, keys }, (hands, input) => {
    const which = input.button ?? "left";
    if (which === "back" || which === "forward") return hands.do({ verb: which });
    const options = which === "left" ? {} : ({ button: which === "wheel" ? "middle" : which } as const);
    hands.press(hands.at(input.x, input.y), options, input.keys);
  }),
  double_click: word({ ...xy, keys }, (hands, input) =>
    hands.press(hands.at(input.x, input.y), { count: 2 }, input.keys),
  ),
  move: word(xy, (hands, { x, y }) => hands.moveTo(hands.at(x, y))),
  drag: word({ path: z.array(z.object(xy)).min(2) }, (hands, { path }) =>
    hands.drag(path.map(({ x, y }) => hands.at(x, y))),
  ),
  scroll: word({ ...xy, scroll_x: numeric.default(0), scroll_y: numeric.default(0) }, (hands, input) =>
    hands.scrollBy({ x: input.scroll_x, y: input.scroll_y }, hands.at(input.x, input.y)),
  ),
  keypress: word({ keys: z.array(z.string()) }, (hands, input) => hands.key(input.keys)),
  type: word({ text: z.string() }, (hands, { text }) => hands.type(text)),
  wait: (hands) => hands.pause(WAIT_SECONDS),
  screenshot: look,
};
