import { defineCommand } from "../command.js";
import { changeInput, dropInput, noteInput } from "./note-input.js";

const note = defineCommand({
  name: "note",
  group: "session",
  summary: "Record a finding that you saw on the present screen, for the session's report.",
  details:
    "With --assert it is refused if the assertion holds. Otherwise it is cut down to the steps that it needs and " +
    "confirmed in a fresh browser context, so that recheck and export can prove its fix. Without, it is an opinion.",
  examples: [
    "note @shop 'The total ignores the discount' --assert 'expect-number:Total=90' --severity high",
    "note @shop e12 'The card keeps its light background in dark mode'",
  ],
  input: noteInput,
  positionals: ["target", "element", "summary"],
  run: async (input, context) => (await import("./run-note.js")).runNote(input, context),
  render: (result) => result.text,
});

const noteChange = defineCommand({
  name: "note change",
  group: "session",
  summary: "Change the words or the severity of a note. It keeps its id, its picture and its steps.",
  examples: ["note change @shop visual-1a2b3c4d --severity low"],
  input: changeInput,
  positionals: ["target", "id"],
  run: async (input, context) => (await import("./run-note.js")).changeNote(input, context),
  render: (result) => `Changed ${result.id}.`,
});

const noteDrop = defineCommand({
  name: "note drop",
  group: "session",
  summary: "Withdraw a note.",
  examples: ["note drop @shop visual-1a2b3c4d"],
  input: dropInput,
  positionals: ["target", "id"],
  run: async (input, context) => (await import("./run-note.js")).dropNote(input, context),
  render: (result) => `Dropped ${result.id}.`,
});

export const noteCommands = [note, noteChange, noteDrop] as const;
