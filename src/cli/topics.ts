import { fieldOf, flagText, SHARED_FLAGS } from "../commands/fields.js";
import { formText } from "../commands/steps/parse.js";
import { stepForms } from "../commands/steps/verbs/index.js";

export type HelpRow = readonly [term: string, meaning: string];

/** A page of help that is about no one command. */
interface Topic {
  name: string;
  sections: { title: string; text?: string; rows: readonly HelpRow[] }[];
}

const sharedRows = (kind: keyof typeof SHARED_FLAGS): HelpRow[] =>
  Object.entries(SHARED_FLAGS[kind])
    .map(([key, schema]) => fieldOf(key, schema))
    .map((field) => [flagText(field), field.description]);

export const topics: readonly Topic[] = [
  {
    name: "targets",
    sections: [
      {
        title: "Targets",
        text: "An explicit target beats --session, which beats what `use` remembered.",
        rows: [
          ["https://example.com, localhost:3000", "A page, in a browser of proofwalk's own."],
          ["page.html, ./site", "A local file or folder."],
          ["app:NAME[#WINDOW], app:PID", "A desktop app. Also spelled mac:."],
          ["sim:booted|UDID|NAME[/BUNDLE]", "An iOS simulator."],
          ["android:SERIAL[/PACKAGE]", "An Android device or emulator."],
          ["webdriver:ENDPOINT[#URL]", "firefox, chrome, safari or the URL of a W3C WebDriver, and a first page."],
          ["@NAME", "A session from `session open`."],
        ],
      },
      {
        title: "Target flags",
        text: "Every command on an app takes these. A session keeps those that it was opened with.",
        rows: sharedRows("target"),
      },
    ],
  },
  {
    name: "steps",
    sections: [
      {
        title: "Elements",
        text: "Equal matches are listed, never guessed between. Links to one address count as one.",
        rows: [
          ["e4", "A ref from snapshot, find or a diff."],
          ["mark:3", "A number from the last capture --annotate."],
          ["Save", 'A label; exact beats partial. Put it in "double quotes" if it holds =, :, | or ->.'],
          ["button:Save", "A role and a label. field: is any field, and submit: a form's button."],
          ["Oslo >> Edit", 'An element in the row, card or section that has "Oslo". Also dialog: >> Save.'],
          ["Edit >> #2, Edit >> #last", "One of several equal matches, by its place."],
          ["id:save, css:.primary, xpath://button", "An id or test id, or a selector."],
          ["120,340", "A point. Also px: for pixels of the last capture, n:0.5,0.3 for fractions, and screen:."],
        ],
      },
      {
        title: "Step strings",
        text: "For act, journeys and MCP. {{NAME}} and {{NAME:-fallback}} come from the environment, and stay secret.",
        rows: stepForms.map((form) => [
          formText(form),
          form.words.length > 1 ? `Also ${form.words.slice(1).join(", ")}.` : (form.meaning ?? ""),
        ]),
      },
      {
        title: "Shorthands",
        rows: [
          ["form:Name=Oslo|Budget=5", 'One set for each field. Also {"form": {"Name": "Oslo"}}.'],
          ["3*press:Add", "The step so many times."],
          ["?press:Accept", "The step is skipped if its element is missing or disabled, or refuses the value."],
          [
            "{{@today}}, {{@today-3}}, {{@today+1m MMM D}}",
            "A date: by default in days, and as 2027-03-09. Also w, m and y.",
          ],
        ],
      },
      { title: "Step flags", text: "For act, run and every verb.", rows: sharedRows("step") },
    ],
  },
  {
    name: "cases",
    sections: [
      {
        title: "A case",
        text: "It starts afresh and states the right behaviour. Its assertions are the expect steps of `help steps`.",
        rows: [
          ["name", "The right behaviour, in a few words."],
          ["steps", "Step strings. Elements go by their labels, as a case has no refs."],
          ["requirement", "Its id from plan --spec, such as R2, or its words."],
          ["from", "The name of an earlier case, at whose end this one begins."],
          ["severity", "Of its finding: low, medium or high."],
        ],
      },
      {
        title: "What to try",
        rows: [
          ["each requirement", "Every verb and attribute in it. Check the result, not only the message."],
          ["bad values", "One a case: empty, spaces, negative, a@b, a past date, an end before its start."],
          ["limits", "Stock, capacity, overlap, what a status or a role forbids, a wrong password."],
          ["twice", "The same name, vote or booking again."],
          ["reload", "What was saved is still there."],
          ["agreement", "A change shows in the list, the details, the filters and the totals."],
          ["what is missing", "A way to edit, delete or cancel what was made, and a question before a delete."],
        ],
      },
    ],
  },
  {
    name: "verdicts",
    sections: [
      {
        title: "Verdicts",
        rows: [
          ["changed", "The action caused a change, and a diff follows. Exit 0."],
          ["satisfied", "What was asked already holds, or a wait was met. Exit 0."],
          ["no_effect", "The input arrived, and nothing came of it. Exit 3."],
          ["intercepted", "Something covers the element. It is named, and no input was sent. Exit 3."],
          ["rejected", "A guard refused it: disabled, read-only, safe area and so on. Exit 3."],
          ["not_delivered", "The input never reached the app. Exit 3."],
          ["unverified", "There is no proof either way, or the field reads back something else. Exit 3."],
          ["failed", "An assertion does not hold. Exit 3."],
          ["not_found, stale, ambiguous", "No one element is meant, so nothing was tried. Exit 4."],
          ["crashed, exited", "The app died. Exit 5."],
        ],
      },
      {
        title: "Other exits",
        rows: [
          ["1", "An error."],
          ["2", "Findings at or above --fail-on, or still present in recheck."],
          ["64", "Wrong usage, or a wrong file. Nothing was performed."],
        ],
      },
    ],
  },
];
