import { z } from "zod";
import { usageError } from "../../../core/errors.js";
import { domKeys } from "../chord.js";
import { splitElement, splitElements } from "../syntax.js";
import { defineVerb, element } from "../verb.js";

const inside = (description: string) => element.optional().meta({ value: "ELEMENT", description });

const set = defineVerb({
  name: "set",
  aliases: ["fill", "select"],
  group: "act",
  summary: "Give a field, select, slider, date or checkbox a value, and read it back.",
  details: "A date is 2027-03-09, a checkbox true or false. {{NAME}} is read from the environment and kept secret.",
  examples: ["set @shop Email a@b.example", "set @shop Password '{{SHOP_PASSWORD}}'"],
  flags: { element, value: z.string().describe("The new value. An empty one clears the field.") },
  positionals: ["element", "value"],
  steps: [
    {
      syntax: "ELEMENT=VALUE",
      read(text) {
        const [element, value] = splitElement(text, "=");
        return { element, value };
      },
    },
  ],
  action: (input) => ({ verb: "set", target: input.element, value: input.value }),
});

const type = defineVerb({
  name: "type",
  group: "act",
  summary: "Type text at the caret, keeping what is there.",
  examples: ["type @shop 'blue mug'", "type @shop ' and saucer' --in Search"],
  flags: { text: z.string().min(1).describe("The text."), in: inside("Type here, not where the focus is.") },
  positionals: ["text"],
  steps: [{ syntax: "TEXT", read: (text) => ({ text }) }],
  action: ({ text, in: target }) => ({ verb: "type", text, target }),
});

const key = defineVerb({
  name: "key",
  group: "act",
  summary: "Press a key or a shortcut.",
  examples: ["key @shop Enter", "key @shop Control+A --in Search", "key @shop ArrowLeft --times 12"],
  flags: {
    keys: z.string().min(1).describe("One chord, such as Enter, ArrowDown or Control+A."),
    in: inside("Focus this first."),
    times: z
      .int()
      .min(1)
      .max(200)
      .optional()
      .meta({ value: "N", description: "Press it so often, or until it does nothing." }),
  },
  positionals: ["keys"],
  steps: [
    {
      syntax: "CHORD[*TIMES]",
      read(text) {
        const [, keys = text, times] = /^(.+)\*\s*(\d+)\s*$/.exec(text) ?? [];
        return { keys, times: times && Number(times) };
      },
    },
  ],
  action: ({ keys, in: target, times }) => ({ verb: "key", keys: domKeys(keys), target, times }),
});

const upload = defineVerb({
  name: "upload",
  group: "act",
  summary: "Give files to a file field, or to the open file chooser.",
  examples: ["upload @shop photo.png --in Avatar"],
  flags: {
    files: z
      .array(z.string().min(1))
      .min(1)
      .describe("The files. sample:png, sample:jpg, sample:pdf, sample:txt and sample:csv name small built-in ones."),
    in: inside("The file field, or the button that opens its chooser."),
  },
  positionals: ["files"],
  steps: [
    {
      syntax: "[ELEMENT=]FILE[|FILE]",
      read(text) {
        const [first, rest] = splitElement(text, "=");
        const files = splitElements(rest ?? text, "|").map((file) => file.replace(/^"(.*)"$/s, "$1"));
        if (files.includes("")) throw usageError("upload: a file name is empty.");
        return { files, in: rest === undefined ? undefined : first };
      },
    },
  ],
  action: ({ files, in: target }) => ({ verb: "upload", files, target }),
});

const dialog = defineVerb({
  name: "dialog",
  group: "act",
  summary: "Answer a native alert, confirm or prompt.",
  examples: ["dialog @shop accept", "dialog @shop accept 'New name'"],
  flags: {
    answer: z.enum(["accept", "dismiss"]).describe("The answer."),
    text: z.string().optional().describe("What to enter in a prompt."),
  },
  positionals: ["answer", "text"],
  steps: [
    {
      syntax: "accept[=TEXT]|dismiss",
      read(written) {
        const [answer, text] = splitElement(written, "=");
        return { answer, text };
      },
    },
  ],
  action: ({ answer, text }) => ({ verb: "dialog", answer, text }),
});

export const inputVerbs = [set, type, key, upload, dialog] as const;
