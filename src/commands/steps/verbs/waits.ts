import { z } from "zod";
import { usageError } from "../../../core/errors.js";
import { splitElement, splitElements, splitSeconds } from "../syntax.js";
import { defineVerb, element } from "../verb.js";

const timeout = z.number().min(0).max(3600).optional().meta({ value: "SECONDS", description: "As @SECONDS." });

const wait = defineVerb({
  name: "wait",
  group: "wait",
  summary: "Wait for the first of several elements to be there and enabled.",
  details: "An element after ! ends the wait at once as a failure, and is quoted. @20 waits for up to 20 seconds.",
  examples: ["wait @shop 'Dashboard|!Invalid@20'"],
  flags: { elements: z.string().min(1).describe("ELEMENT|ELEMENT|!ELEMENT@SECONDS."), timeout },
  positionals: ["elements"],
  steps: [{ syntax: "ELEMENT[|ELEMENT][|!ELEMENT][@SECONDS]", read: (elements) => ({ elements }) }],
  action(input) {
    const [list, seconds = input.timeout] = splitSeconds(input.elements);
    const parts = splitElements(list, "|");
    const any = parts.filter((part) => !part.startsWith("!"));
    const fail = parts.filter((part) => part.startsWith("!")).map((part) => part.slice(1).trim());
    if ([...any, ...fail].includes("")) throw usageError("wait: one of its elements is empty. Write it as A|B|!C@20.");
    if (any.length === 0) throw usageError("wait: it needs an element without !. To wait until one leaves, use gone.");
    return { verb: "wait", any, fail: fail.length > 0 ? fail : undefined, seconds };
  },
});

const gone = defineVerb({
  name: "gone",
  group: "wait",
  summary: "Wait until an element is no longer shown.",
  examples: ["gone @shop Loading@30"],
  flags: { element, timeout },
  positionals: ["element"],
  steps: [{ syntax: "ELEMENT[@SECONDS]", read: (element) => ({ element }) }],
  action(input) {
    const [target, seconds = input.timeout] = splitSeconds(input.element);
    return { verb: "gone", target: target.trim(), seconds };
  },
});

const expect = defineVerb({
  name: "expect",
  group: "wait",
  summary: "Check that an element is visible, is absent, or has a text.",
  examples: ["expect @shop 'Order placed'", "expect @shop Error absent", "expect @shop id:total text '$42.00'"],
  flags: {
    element,
    state: z.enum(["visible", "absent", "text"]).default("visible").describe("What must hold."),
    text: z.string().optional().describe("The text or value that it must have."),
    not: z.boolean().optional().describe("It must not have that text."),
    timeout: timeout.meta({ value: "SECONDS", description: "How long it may take to hold." }),
  },
  positionals: ["element", "state", "text"],
  steps: [
    {
      syntax: "ELEMENT|!ELEMENT|ELEMENT=TEXT|ELEMENT!=TEXT[@SECONDS]",
      read(written) {
        const [rest, timeout] = splitSeconds(written);
        const [element, given] = splitElement(rest, "=");
        // A label with one of these signs needs quotes, so people put them round such a text too.
        const text = given?.replace(/^"([^"]*[=<>|][^"]*)"$/, "$1");
        if (text !== undefined && /[^!]!$/.test(element))
          return { element: element.slice(0, -1).trim(), text, not: true, timeout };
        if (!element.startsWith("!")) return { element, text, timeout };
        return { element: element.slice(1).trim(), state: "absent", text, timeout };
      },
    },
  ],
  action({ element: target, state, text, not, timeout: seconds }) {
    if (not && text === undefined) throw usageError("expect: --not needs a text. For no element at all, write absent.");
    if (state === "text" && text === undefined) throw usageError("expect: give the text that it must have.");
    if (state === "absent" && text !== undefined) throw usageError("expect: an absent element has no text.");
    return { verb: "expect", target, state: text === undefined ? state : "text", text, not, seconds };
  },
});

const pause = defineVerb({
  name: "pause",
  aliases: ["sleep"],
  group: "wait",
  summary: "Let time pass. Steps settle by themselves, so wait and gone are nearly always better.",
  examples: ["pause @shop 1.5"],
  flags: { seconds: z.number().min(0).max(3600).describe("How long.") },
  positionals: ["seconds"],
  steps: [
    { syntax: "SECONDS", read: (text) => ({ seconds: text.trim() ? Number(text.replace(/s\s*$/, "")) : undefined }) },
  ],
  action: ({ seconds }) => ({ verb: "pause", seconds }),
});

export const waitVerbs = [wait, gone, expect, pause] as const;
