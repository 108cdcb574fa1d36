// A list and a form, for the stand-in phones. Unless it is `mended`, it has two bugs: the form takes any email
// address, and empties itself when it refuses a phone number.
import type { App, Item, Phone } from "./phone.js";

const FIRST_GUESTS = ["Ada Lovelace", "Alan Turing", "Grace Hopper"].map((name) => ({
  name,
  email: `${name.split(" ")[0].toLowerCase()}@example.com`,
}));
const EMPTY = { name: "", email: "", tel: "", error: "" };

export function guestsApp({ mended = false } = {}): App {
  function save(phone: Phone) {
    const { name = "", email = "", tel = "" } = phone.state;
    if (!name.trim()) phone.state.error = "Name is required";
    else if (mended && !/^\S+@\S+\.\S+$/.test(email)) phone.state.error = "Enter a valid email";
    else if (/[a-z]/i.test(tel)) Object.assign(phone.state, !mended && EMPTY, { error: "Enter a valid phone number" });
    else {
      phone.stored.guests = [...(phone.stored.guests ?? FIRST_GUESTS), { name, email }];
      phone.pop();
    }
  }
  return {
    home(_, { guests = FIRST_GUESTS }) {
      const row = (guest): Item => ({ kind: "row", label: guest.name, press: (it) => it.push("guest", { guest }) });
      return {
        title: "Guests",
        items: [
          { kind: "text", label: `${guests.length} guests` },
          { kind: "button", label: "Add guest", press: (it) => it.push("form", EMPTY) },
          ...guests.map(row),
        ],
      };
    },
    form: ({ error }) => ({
      title: "New guest",
      items: [
        { kind: "field", label: "Name", id: "name" },
        { kind: "field", label: "Email", id: "email" },
        { kind: "field", label: "Phone", id: "tel" },
        { kind: "button", label: "Save", press: save },
        ...(error ? [{ kind: "text", label: error } as const] : []),
      ],
    }),
    guest: ({ guest }) => ({
      title: "Guest",
      items: [guest.name, guest.email].map((label) => ({ kind: "text", label })),
    }),
  };
}
