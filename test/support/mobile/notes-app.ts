// The app that the stand-in phones run, unless a test brings its own.
import type { App, Item, Phone } from "./phone.js";

const button = (label: string, press?: (phone: Phone) => void, more: Partial<Item> = {}): Item => ({
  kind: "button",
  label,
  press,
  ...more,
});
const count = (key: string) => (phone: Phone) => {
  phone.state[key] = (phone.state[key] ?? 0) + 1;
};

const HAZARDS = [
  button("Use camera", (phone) => phone.ask("“Notes” Would Like to Access the Camera", ["Don’t Allow", "Allow"])),
  button("Help", (phone) => phone.leaveFor("browser")),
  button("Sync now", (phone) => phone.crash("Index out of range")),
  button("Hang", (phone) => Object.assign(phone, { frozen: true })),
];

/** Without `hazards` nothing in it leaves the app or ends it. */
export function notesApp({ hazards = true, rows = 14 } = {}): App {
  return {
    home: (state) => ({
      title: "Notes",
      items: [
        { kind: "field", label: "Name", id: "name" },
        { kind: "field", label: "Password", id: "password", secure: true },
        button("Add one", count("presses"), { id: "add" }),
        { kind: "text", label: `Count: ${state.presses ?? 0}` },
        button("Does nothing"),
        button("Locked", undefined, { disabled: true }),
        button("Show alert", (phone) => phone.alert("Saved", ["Cancel", "Fine"])),
        button("Settings", (phone) => phone.push("settings")),
        { kind: "switch", label: "Reminders", id: "reminders" },
        state.tipGone ? { kind: "text", label: "No tips" } : button("Got it", count("tipGone")),
        ...Array.from({ length: rows }, (_, index): Item => {
          const label = `Note ${index + 1}`;
          const hold = (phone: Phone) => phone.alert(label, ["Cancel", "Pin"]);
          return { kind: "row", label, hold, press: (phone) => phone.push("note", { note: index + 1 }) };
        }),
        button("Far away", count("far")),
        { kind: "text", label: `Far: ${state.far ?? 0}` },
      ],
    }),
    note: (state) => ({ title: "Note", items: [{ kind: "text", label: `This is note ${state.note}` }] }),
    settings: (state) => ({
      title: "Settings",
      items: [
        { kind: "switch", label: "Wi-Fi only", id: "wifi" },
        { kind: "slider", label: "Volume", id: "volume" },
        button("About", (phone) => phone.push("about")),
        { kind: "text", label: `Answer: ${state.answer ?? "none"}` },
        ...(hazards ? HAZARDS : []),
      ],
    }),
    about: () => ({ title: "About", items: [{ kind: "text", label: "Version 1.2" }] }),
  };
}

/** The contract suite's names for the controls of the first screen. */
export const NOTES_CONTROLS = {
  button: "Add one",
  dead: "Does nothing",
  disabled: "Locked",
  field: "id:name",
  password: "id:password",
  toggle: "id:reminders",
  vanishing: "Got it",
  far: "Far away",
  modal: { open: "Show alert", close: "Fine" },
};
