import { z } from "zod";
import { splitElement, splitElements } from "../syntax.js";
import { defineVerb, element } from "../verb.js";
const menu = defineVerb({
    name: "menu",
    group: "device",
    summary: "Choose a menu item by its path.",
    examples: ["menu app:TextEdit 'Format > Font > Bold'"],
    flags: { path: z.array(z.string().min(1)).min(1).describe("The items, as one path with > or one by one.") },
    positionals: ["path"],
    steps: [{ syntax: "MENU>ITEM", read: (path) => ({ path: [path] }) }],
    action: ({ path }) => ({
        verb: "menu",
        path: path
            .flatMap((part) => splitElements(part, ">"))
            .map((item) => item.replace(/^"(.*)"$/s, "$1"))
            .filter(Boolean),
    }),
});
const window = defineVerb({
    name: "window",
    group: "device",
    summary: "Switch to, raise, minimize or close a window or tab.",
    examples: ["window @shop switch 2", "window app:TextEdit minimize"],
    flags: {
        op: z.enum(["switch", "raise", "minimize", "close"]).describe("What to do."),
        which: z.string().min(1).optional().describe("A title, or a place from 1. By default the present one."),
    },
    positionals: ["op", "which"],
    steps: [
        {
            syntax: "switch|raise|minimize|close[=TITLE]",
            read(text) {
                const [op, which] = splitElement(text, "=");
                return { op, which: which?.trim() };
            },
        },
    ],
    action: ({ op, which }) => ({ verb: "window", op, which }),
});
const cursorclick = defineVerb({
    name: "cursorclick",
    group: "device",
    summary: "Click with the real pointer, and put it back. Refused when another window is on top.",
    examples: ["cursorclick app:Paint 120,340"],
    flags: { element },
    positionals: ["element"],
    steps: [{ syntax: "ELEMENT", read: (text) => ({ element: text.trim() }) }],
    action: (input) => ({ verb: "cursorclick", target: input.element }),
});
export const desktopVerbs = [menu, window, cursorclick];
