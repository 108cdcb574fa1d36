// An app in memory, with a list and a form.
import { screenOf } from "../../support/fake-app.js";

const SEEDS = [
  { name: "Harbour loft", town: "Oslo", price: "100", start: "2031-03-09" },
  { name: "Garden cabin", town: "Bergen", price: "23", start: "2031-04-09" },
  { name: "Mountain lodge", town: "Oslo", price: "8", start: "2031-05-09" },
  { name: "Island cottage", town: "Bergen", price: "71", start: "2031-06-09" },
];
const FIELDS = {
  name: { name: "Room name *" },
  email: { name: "Email" },
  price: { name: "Price", role: "spinbutton", inputType: "number" },
  start: { name: "Check-in", inputType: "date" },
  end: { name: "Check-out", inputType: "date" },
};
const ROOT = "http://localhost/";
const DAYS = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
const dayOf = (date, shift) => DAYS.format(Date.parse(date) + shift);

/** It is sound but for its `flaws`. */
export function roomsApp(flaws: string[]) {
  const has = (flaw) => flaws.includes(flaw);
  let stored = SEEDS.map((seed) => ({ ...seed }));
  const fresh = () => ({ rows: structuredClone(stored), form: {}, query: "", town: "All towns", total: stored.length });
  let state = fresh();
  let [url, view, network, zone] = [ROOT, "list", "normal", 0];
  let events = [];
  const say = (message) => void Object.assign(state, { message });
  const store = () => {
    if (!has("forgets")) stored = structuredClone(state.rows);
    if (!has("stale count")) state.total = state.rows.length;
  };

  function shownRows() {
    const fold = (text) => (has("case") ? text : text.toLowerCase());
    const inTown = (row) => state.town === "All towns" || has("idle filter") || row.town === state.town;
    const rows = state.rows.filter((row) => fold(row.name).includes(fold(state.query)) && inTown(row));
    return state.sorted
      ? rows.toSorted((a, b) => a.price.localeCompare(b.price, "en", { numeric: !has("text sort") }))
      : rows;
  }

  function complaint({ name = "", email = "", price, start = "", end = "" }) {
    const rules = {
      blank: !name,
      spaces: !name.trim(),
      email: !email.includes("@"),
      negative: price < 0,
      past: start < new Date().toISOString(),
      range: end < start,
      "same name": state.rows.some((row) => row.name === name),
    };
    return Object.entries(rules).find(([rule, broken]) => broken && !has(rule))?.[0];
  }

  function add(times) {
    const rule = complaint(state.form);
    if (rule && has("clears")) state.form = {};
    if (rule) return say(has("mute") ? undefined : `That is not valid (${rule}).`);
    events.push({
      type: "request",
      method: "POST",
      url: `${ROOT}rooms`,
      resource: "fetch",
      status: network === "fail" ? 500 : 200,
    });
    if (network === "fail") return say(has("false success") ? "Room added." : "It could not be saved.");
    const name = (state.form.name ?? "").replace("&", has("escapes") ? "&amp;" : "&");
    for (let made = 0; made < (has("double") ? times : 1); made++)
      state.rows.push({ ...state.form, name, town: "Oslo" });
    Object.assign(state, { form: {}, message: "Room added." });
    store();
  }

  function remove(row) {
    state.rows.splice(has("wrong row") ? shownRows().indexOf(row) : state.rows.indexOf(row), 1);
    if (has("undo")) state.message = "Deleted. Undo";
    state.asking = undefined;
    store();
  }

  const draftOf = (row) => (has("blank editor") ? "" : has("stale draft") ? (state.draft ?? row.name) : row.name);

  function nodes() {
    const all = [];
    const put = (handle, role, name, more = {}) => {
      const box = { x: 20, y: 20 + all.length * 10, width: 120, height: 10 };
      const actionable = Boolean(more.press || more.set) || undefined;
      all.push({ handle, role, name, box, visibility: "visible", actionable, ...more });
    };
    const field = (handle, name, holder, key, more = {}) =>
      put(handle, "textbox", name, {
        editable: true,
        value: holder[key] ?? "",
        set: (value) => (holder[key] = value),
        ...more,
      });
    put("about", "link", "About", { href: `${ROOT}about`, press: () => ([url, view] = [`${ROOT}about`, "about"]) });
    put("h1", "heading", view === "about" ? "Our story" : "Rooms", { level: 1 });
    if (view === "about") return all;
    put("count", "text", `${state.total} rooms`);
    field("query", "Search", state, "query", { role: "searchbox", form: "search" });
    put("town", "combobox", "Town", {
      options: ["All towns", "Oslo", "Bergen"],
      value: state.town,
      set: (town) => (state.town = town),
    });
    put("table", "table", "");
    put("head", "row", "", { parent: "table" });
    for (const name of ["Name", "Town", "Price", "Free from", ""])
      put(`th${name}`, "columnheader", name, {
        parent: "head",
        press: name === "Price" ? () => (state.sorted = true) : undefined,
      });
    for (const row of shownRows()) {
      const parent = `row${state.rows.indexOf(row)}`;
      put(parent, "row", "", { parent: "table" });
      const cells = [
        row.name.trim(),
        row.town,
        `$${row.price}`,
        row.start ? dayOf(row.start, has("utc") ? zone : 0) : "",
        "",
      ];
      for (const [at, text] of cells.entries()) put(`${parent}-${at}`, "cell", text, { parent });
      const inCell = { parent: `${parent}-4` };
      put(`${parent}e`, "button", "Edit", { ...inCell, press: () => (state.editing = { row, name: draftOf(row) }) });
      put(`${parent}d`, "button", "Delete", {
        ...inCell,
        press: () => (has("no question") || has("undo") ? remove(row) : Object.assign(state, { asking: row })),
      });
    }
    for (const [key, { name, ...more }] of Object.entries(FIELDS))
      field(key, name, state.form, key, { form: "new", ...more });
    put("add", "button", "Add room", { form: "new", submits: true, press: add });
    if (state.message && has("toasts")) put("message", "generic", state.message, { press: () => say(undefined) });
    else if (state.message) put("message", "status", state.message);
    if (state.editing) {
      const close = (keeps) => () => {
        const { row, name } = state.editing;
        if (keeps && has("edit copies")) state.rows.push({ ...row, name });
        else if (keeps) Object.assign(row, { name }, has("edit shifts") && { start: row.start.replace(/09$/, "08") });
        state.draft = keeps ? undefined : name;
        state.editing = undefined;
        store();
      };
      field("rename", "New name", state.editing, "name", { form: "edit" });
      put("save", "button", "Save", { form: "edit", submits: true, press: close(!has("edit lost")) });
      put("cancel", "button", "Cancel", { form: "edit", press: close(has("cancel saves")) });
    }
    if (state.asking) {
      put("ask", "alertdialog", "Delete this room?");
      put("no", "button", "Cancel", {
        parent: "ask",
        press: () => (has("cancel deletes") ? remove(state.asking) : Object.assign(state, { asking: undefined })),
      });
      put("yes", "button", "Yes", { parent: "ask", press: () => remove(state.asking) });
    }
    return all;
  }

  const observe = () =>
    screenOf(
      nodes().map(({ press, set, ...node }) => node),
      { url },
    );

  function step(action) {
    events = [];
    const target = nodes().find(({ handle, name }) =>
      action.target?.handle ? handle === action.target.handle : name === action.target?.name,
    );
    const go = (to, shows) => () => ([url, view] = [to, has("back") ? view : shows]);
    const verbs = {
      press: () => target?.press(action.count ?? 1),
      set: () => target.set(action.value),
      key: () => target?.form === "new" && (has("enter") ? verbs.reload() : add(1)),
      reload() {
        state = fresh();
        events.push({ type: "request", method: "GET", url, resource: "document", status: 200 });
      },
      back: go(ROOT, "list"),
      forward: go(`${ROOT}about`, "about"),
      network: () => (network = action.mode),
      timezone: () => (zone = -8 * 3600_000),
    };
    verbs[action.verb]?.();
    const replay = target && action.target ? { ...action, target: { role: target.role, name: target.name } } : action;
    const outcome = {
      action,
      replay,
      verdict: "changed",
      summary: "",
      events,
      element: target && { name: target.name },
    };
    return { outcome, screen: observe(), late: [] };
  }

  return { observe, step };
}
