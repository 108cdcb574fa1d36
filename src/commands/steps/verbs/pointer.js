import { z } from "zod";
import { usageError } from "../../../core/errors.js";
import { domKeys } from "../chord.js";
import { numberPair, splitElement, splitElements } from "../syntax.js";
import { defineVerb, element } from "../verb.js";
const LONG_PRESS_MS = 800;
const SCROLL_STEP = 600;
/** Further than any page goes. */
const TO_THE_END = 1_000_000;
const edge = z.boolean().optional().describe("Let the touch start outside the safe area.");
const modifier = z.preprocess((key) => domKeys(String(key)), z.enum(["Alt", "Control", "Meta", "Shift"]));
const whole = (text) => ({ element: text.trim() });
const press = defineVerb({
    name: "press",
    aliases: ["tap", "click"],
    group: "act",
    summary: "Click or tap an element, and say what came of it.",
    examples: ["press localhost:3000 Save", "press @shop e4 --double", "press @shop mark:3"],
    flags: {
        element,
        double: z.boolean().optional().describe("Press twice."),
        right: z.boolean().optional().describe("Use the right button."),
        long: z.boolean().optional().describe("Hold it down for a moment."),
        hold: z.number().min(0).max(30).optional().meta({ value: "SECONDS", description: "Hold it down for so long." }),
        with: z.array(modifier).optional().meta({ value: "KEY", description: "Hold Alt, Control, Meta or Shift." }),
        edge,
    },
    positionals: ["element"],
    steps: [
        { syntax: "ELEMENT", read: whole },
        {
            words: ["doublepress", "doubleclick", "dblclick", "doubletap"],
            syntax: "ELEMENT",
            read: (text) => ({ ...whole(text), double: true }),
        },
        { words: ["rightpress", "rightclick"], syntax: "ELEMENT", read: (text) => ({ ...whole(text), right: true }) },
        { words: ["longpress", "longtap"], syntax: "ELEMENT", read: (text) => ({ ...whole(text), long: true }) },
    ],
    action: (input) => ({
        verb: "press",
        target: input.element,
        button: input.right ? "right" : undefined,
        count: input.double ? 2 : undefined,
        holdMs: input.hold ? input.hold * 1000 : input.long ? LONG_PRESS_MS : undefined,
        modifiers: input.with,
        edge: input.edge,
    }),
});
const hover = defineVerb({
    name: "hover",
    group: "act",
    summary: "Move the pointer over an element.",
    examples: ["hover @shop Account"],
    flags: { element },
    positionals: ["element"],
    steps: [{ syntax: "ELEMENT", read: whole }],
    action: (input) => ({ verb: "hover", target: input.element }),
});
function waypoint(text) {
    const [x, y] = numberPair(text) ?? [];
    if (x === undefined || y === undefined)
        throw usageError("drag: a point on the way is written X,Y, such as 120,340.");
    return { x, y };
}
const drag = defineVerb({
    name: "drag",
    group: "act",
    summary: "Drag from one element or point to another.",
    examples: ["drag @board 'Write tests' Done", "drag @paint 40,60 200,60 --via 120,140"],
    flags: {
        from: element,
        to: element.meta({ value: "ELEMENT", description: "The element or point to drop it on." }),
        via: z.array(z.string()).optional().meta({ value: "X,Y", description: "A point to pass on the way." }),
        edge,
    },
    positionals: ["from", "to"],
    steps: [
        {
            syntax: "FROM->TO",
            read(text) {
                const [from, ...rest] = splitElements(text, "->");
                return { from, to: rest.pop(), via: rest.length > 0 ? rest : undefined };
            },
        },
    ],
    action: ({ from, to, via, edge }) => ({ verb: "drag", target: from, to, via: via?.map(waypoint), edge }),
});
const swipe = defineVerb({
    name: "swipe",
    group: "act",
    summary: "Swipe a finger across the screen or an element.",
    examples: ["swipe sim:booted up", "swipe @phone left --in 'Invoice 12'"],
    flags: {
        direction: z.enum(["up", "down", "left", "right"]).describe("The way the finger moves."),
        in: element.optional().meta({ value: "ELEMENT", description: "Swipe on this element." }),
        distance: z.number().positive().optional().describe("How far, in points."),
        edge,
    },
    positionals: ["direction"],
    steps: [
        {
            syntax: "DIRECTION[ in ELEMENT]",
            read(text) {
                const [, direction, on] = /^\s*(\S*)(?:\s+(?:in|on)\s+(.+))?$/s.exec(text.trimEnd()) ?? [];
                return { direction: direction ?? text, in: on };
            },
        },
    ],
    action: ({ direction, in: target, distance, edge }) => ({ verb: "swipe", direction, target, distance, edge }),
});
const WAYS = new Map([
    ["down", [0, 1]],
    ["up", [0, -1]],
    ["right", [1, 0]],
    ["left", [-1, 0]],
]);
function scrollAmount(written) {
    const text = written.trim().toLowerCase();
    if (text === "top" || text === "bottom")
        return [0, text === "top" ? -TO_THE_END : TO_THE_END];
    const [, word = "", length = SCROLL_STEP] = /^([a-z]+)(?:[\s,]+(\d+))?$/.exec(text) ?? [];
    const way = WAYS.get(word);
    const amount = way ? way.map((sign) => sign * Number(length) || 0) : (numberPair(text) ?? numberPair(`0,${text}`));
    if (amount)
        return amount;
    throw usageError("scroll: give DX,DY such as 0,400, or one of down, up, left, right, top, bottom.");
}
const scroll = defineVerb({
    name: "scroll",
    group: "act",
    summary: "Scroll, and say how far it really went.",
    examples: ["scroll @shop 0,400", "scroll @shop down --in Results --until 'Row 60'"],
    flags: {
        amount: z.string().default("down").describe("DX,DY in points, or down, up, left, right, top or bottom."),
        in: element.optional().meta({ value: "ELEMENT", description: "Scroll this element, or the scroller around it." }),
        until: element.optional().meta({ value: "ELEMENT", description: "Go on until this shows." }),
    },
    positionals: ["amount"],
    steps: [
        {
            syntax: "DX,DY|down|up|left|right|top|bottom[ in ELEMENT][ until ELEMENT]",
            read(text) {
                const [, amount = "", word, rest = ""] = /^(.*?)(?:(?:^|\s)(in|until)\s(.*))?$/s.exec(text) ?? [];
                const [inside, until] = word === "in" ? splitElement(rest, " until ") : [undefined, word && rest];
                return { amount: amount.trim() || undefined, in: inside, until: until?.trim() };
            },
        },
    ],
    action({ amount, in: target, until }) {
        const [dx, dy] = scrollAmount(amount);
        return { verb: "scroll", dx, dy, target, until };
    },
});
const reveal = defineVerb({
    name: "reveal",
    group: "act",
    summary: "Scroll until an element is in view, in virtual lists too.",
    examples: ["reveal @shop 'Row 60'"],
    flags: { element },
    positionals: ["element"],
    steps: [{ syntax: "ELEMENT", read: whole }],
    action: (input) => ({ verb: "reveal", target: input.element }),
});
export const pointerVerbs = [press, hover, drag, swipe, scroll, reveal];
