// Each app has one bug, and a twin without it.
import { expect, onTestFinished, test, vi } from "vitest";
import { screenOf } from "../../support/fake-app.js";
import { linesOf, tryAll } from "./play.js";

const ROOT = "http://localhost/";
const TREES = ["Alder", "Birch", "Cedar", "Douglas fir", "Elder", "Field maple", "Ginkgo", "Hazel"];

/** `draw` gives the nodes for a state, as [role, name, more]. A node's `press` or `set` changes the state. */
const appOf = (draw) => () => {
  const state = { url: ROOT, events: [] };
  const nodes = () =>
    draw(state).map(([role, name, more = {}], at) => ({
      ...{ handle: `${role} ${name}`, role, name, visibility: "visible" },
      ...{ box: { x: 20, y: 30 * at, width: 200, height: 20 }, actionable: Boolean(more.press || more.set), ...more },
    }));
  const observe = () =>
    screenOf(
      nodes().map(({ press, set, ...node }) => node),
      { url: state.url },
    );
  function step(action) {
    state.events = [];
    const { handle, name } = action.target ?? {};
    const target = nodes().find((node) => (handle ? node.handle === handle : node.name === name));
    const isCovered = target?.visibility === "covered";
    if (action.verb === "press" && !isCovered) target?.press?.();
    if (action.verb === "set") target.set(action.value);
    if (action.verb === "reload") state.onReload?.();
    if (action.verb === "pause") state.loading = false;
    if (action.verb === "back") state.url = ROOT;
    if (action.keys === "Escape") state.open = undefined;
    if (action.verb === "network" || action.verb === "translate") state[action.verb] = action.mode ?? true;
    const element = target && { role: target.role, name: target.name };
    const outcome = {
      action,
      replay: element ? { ...action, target: element } : action,
      verdict: isCovered ? "intercepted" : "changed",
      summary: "",
      events: state.events,
      element,
    };
    return { outcome, screen: observe(), late: [] };
  }
  return { observe, step };
};

const item = (name, ...parts) => [
  ["listitem", "", { handle: name }],
  ...[["heading", name], ...parts].map(([role, text, more]) => [
    role,
    text,
    { handle: `${name} ${role} ${text}`, parent: name, ...more },
  ]),
];
const field = (state, name, more) => [
  "textbox",
  name,
  { editable: true, value: state[name] ?? "", set: (value) => (state[name] = value), ...more },
];
const request = (state, method, path) => {
  const status = state.network === "fail" ? 500 : 200;
  state.events.push({ type: "request", method, url: ROOT + path, resource: "fetch", status });
  return status === 200;
};

const paged = (bug) => (state) => {
  const found = TREES.filter((name) => name.toLowerCase().includes((state.Search ?? "").toLowerCase()));
  const from = (state.page ?? 0) * (bug === "overlap" ? 3 : 4);
  const set = (Search) => Object.assign(state, { Search }, bug !== "page kept" && { page: 0 });
  return [
    field(state, "Search", { role: "searchbox", set }),
    ...found.slice(from, from + 4).flatMap((name) => item(name)),
    ["button", "Next", { press: () => (state.page = 1), disabled: found.length <= from + 4 }],
  ];
};

const basket = (bug) => (state) => [
  ...item("Mug", ["text", `$${state.more ? 24 : 12}.00`], ["button", "More", { press: () => (state.more = true) }]),
  ...item("Bowl", ["text", "$9.00"]),
  ["text", `Total: $${state.more && !bug ? 33 : 21}.00`],
];

const ledger = (bug) => () => [
  ["table", ""],
  ...[
    ["Rent", "$900"],
    ["Power", "$80"],
    ["Water", "$45"],
    ["Total", bug ? "$980" : "$1,025"],
  ].flatMap(([name, amount]) => [
    ["row", "", { handle: name, parent: "table " }],
    ...[name, amount].map((text) => ["cell", text, { parent: name }]),
  ]),
];

const tabs = (bug) => (state) => [
  ...["All (4)", `Old (${bug ? 3 : 2})`].map((name) => [
    "tab",
    name,
    { press: () => (state.old = name.startsWith("Old")) },
  ]),
  ...TREES.slice(0, state.old ? 2 : 4).flatMap((name) => item(name)),
];

const period = (bug) => (state) => {
  const [from, to] = [state["Start date"], state["End date"]];
  return [
    ...["Start date", "End date"].map((name) => field(state, name, { inputType: "month" })),
    ["text", to < from && !bug ? "That ends too early" : `${from ?? ""} to ${to ?? ""}`],
  ];
};

const settings = (bug) => (state) => {
  const leave = () => Object.assign(state, { url: `${ROOT}help` }, bug && { on: false });
  const toggle = ["switch", "Weekly digest", { checked: Boolean(state.on), press: () => (state.on = !state.on) }];
  if (state.url !== ROOT) return [["heading", "Help", { level: 1 }]];
  return [["link", "Help", { href: `${ROOT}help`, press: leave }], ["heading", "Settings", { level: 1 }], toggle];
};

const drive = (bug) => (state) => [
  [
    "button",
    "Archive",
    { press: () => (state.pane = request(state, "GET", "files") ? "Two files" : bug ? "Loading…" : "That failed.") },
  ],
  ["text", state.pane ?? "Home"],
];

const bin = (bug) => (state) => {
  const remove = (name) =>
    Object.assign(state, request(state, "DELETE", name) || bug ? { gone: name } : { said: "That failed." });
  return [
    ["button", "Refresh", { press: () => request(state, "POST", "list") }],
    ...TREES.slice(0, 3)
      .filter((name) => name !== state.gone)
      .flatMap((name) => item(name, ["button", "Delete", { press: () => remove(name) }])),
    ["status", state.said ?? ""],
  ];
};

const notice = (bug) => (state) => {
  const press = () => {
    Object.assign(state, { hidden: true, crashed: bug && state.translate });
    if (state.crashed)
      state.events.push({ type: "page-error", message: "NotFoundError: Failed to execute 'removeChild' on 'Node'" });
  };
  return state.crashed
    ? []
    : [
        ["heading", "News"],
        ["button", "Hide", { press }],
        ["text", state.hidden ? "" : "We have moved"],
      ];
};

test.each([
  [paged, "overlap", "Next", 'wrong-results: The page after "Next" begins with the last row of the page before.'],
  [
    paged,
    "page kept",
    "Next",
    "wrong-results: A search that is made on the second page of a list misses what it finds from the first.",
  ],
  [basket, true, "More", 'stale-view: The total "Total: $21.00" does not change after "More".'],
  [ledger, true, "", 'wrong-results: The total "$980" is not the sum of its column.'],
  [tabs, true, "", 'wrong-results: The filter "Old (3)" shows 2 rows.'],
  [period, true, "", 'accepts-invalid: The page accepts "End date" before "Start date", and shows it as a period.'],
  [settings, true, "", 'lost-data: A change to "Weekly digest" is gone after a visit to another page.'],
  [drive, true, "Archive", 'silent-failure: "Archive" keeps loading for ever when its request fails.'],
  [bin, true, "Refresh", "silent-failure: A row is shown as deleted when the request to delete it fails."],
  [
    notice,
    true,
    "Hide",
    `page-error: Once the browser has translated the page, "Hide" crashes it with "Failed to execute 'removeChild'".`,
  ],
])("app %# has one finding, and its twin none", (app, bug, pressed, finding) => {
  expect(linesOf(tryAll(appOf(app(bug)), pressed))).toEqual([finding]);
  expect(linesOf(tryAll(appOf(app(false)), pressed))).toEqual([]);
});

const login =
  (takesAnyone, notice = "Welcome back") =>
  (state) => {
    if (state.user) return [["heading", `Notes of ${state.user}`]];
    const press = () => Object.assign(state, takesAnyone ? { user: state.Username } : { error: "Wrong password." });
    return [
      ["text", state.error ?? notice],
      field(state, "Username", { form: "f" }),
      field(state, "Password", { form: "f", secure: true }),
      ["button", "Sign in", { form: "f", submits: true, press }],
    ];
  };

test("a login that takes a made-up account is a finding, unless it says that it does", () => {
  const apps = [login(true), login(false), login(true, "Demo: any password will do")];
  expect(apps.map((app) => linesOf(tryAll(appOf(app))))).toEqual([
    ['accepts-invalid: "Sign in" lets in an account that was never made, with a made-up password.'],
    [],
    [],
  ]);
});

const desk = (checks) => (state) => {
  state.booked ??= [];
  const press = () => {
    const isTaken = checks && state.booked.some(({ day }) => day === state.Day);
    state.said = isTaken ? "That day is already taken." : "";
    if (isTaken || !state.Guest || !(state.Day > new Date().toISOString())) return;
    state.booked.push({ guest: state.Guest, day: state.Day });
    Object.assign(state, { Guest: "", Day: "" });
  };
  return [
    field(state, "Guest", { form: "f", required: true }),
    field(state, "Day", { form: "f", required: true, inputType: "date" }),
    ["button", "Reserve", { form: "f", submits: true, press }],
    ...(state.said ? [["alert", state.said]] : []),
    ...state.booked.map(({ guest }, at) => ["text", guest, { handle: `booking ${at}` }]),
  ];
};

test("the same booking is not taken twice", () => {
  const twice = (app) => linesOf(tryAll(appOf(app))).filter((line) => line.includes("the same"));
  expect([twice(desk(false)), twice(desk(true))]).toEqual([
    ['duplicate-record: "Reserve" accepts the same booking twice, and the two records cannot be told apart.'],
    [],
  ]);
});

/** Its views have no addresses. A reload brings the form, whose first shelf is in use. */
const shelves = (keeps) => (state) => {
  state.boxes ??= [];
  state.onReload = () => Object.assign(state, { view: "Add", said: "" }, !keeps && { boxes: [] });
  const tabs = ["Add", "Boxes"].map((view) => ["button", view, { press: () => (state.view = view) }]);
  if (state.view === "Boxes") return [...tabs, ...[...TREES.slice(0, 3), ...state.boxes].flatMap((name) => item(name))];
  const press = () => {
    if (state.Shelf === "A1") return Object.assign(state, { said: "Shelf A1 is already in use." });
    if (!state.Title?.trim()) return Object.assign(state, { said: "A title is required." });
    state.boxes.push(state.Title);
    return Object.assign(state, { Title: "", Shelf: "", said: "Box saved." });
  };
  return [
    ...tabs,
    ["text", "Put a box on a shelf"],
    field(state, "Title", { form: "f" }),
    field(state, "Shelf", { form: "f", placeholder: "e.g., A1" }),
    ["button", "Store", { form: "f", submits: true, press }],
    ...(state.said ? [["status", state.said]] : []),
  ];
};

test("a record is followed to a view that a button leads to, also after a reload and a refused example", () => {
  const found = (app) => linesOf(tryAll(appOf(app), "Boxes")).filter((line) => /^(lost-data|stale-view)/.test(line));
  expect([found(shelves(false)), found(shelves(true))]).toEqual([
    ['lost-data: What is saved with "Store" is gone after a reload.'],
    [],
  ]);
});

const training = (checks) => (state) => {
  state.day ??= "2020-05-17";
  if (state.done) return [["heading", "Courses"], ...[`Done ${state.done}`, "Valid"].map((text) => ["text", text])];
  const press = () =>
    Object.assign(state, checks && state.day > new Date().toISOString() ? { late: true } : { done: state.day });
  return [
    ["dialog", "Record"],
    field(state, "day", { name: "Completion date", form: "f", inputType: "date" }),
    field(state, "Number (optional)", { form: "f" }),
    ["button", "Record", { form: "f", submits: true, press }],
    ...(state.late ? [["alert", "The date cannot be in the future."]] : []),
  ];
};

test("a dialog with no field for the mark shows that it took a value by closing", () => {
  expect([training(false), training(true)].map((app) => linesOf(tryAll(appOf(app))))).toEqual([
    ['accepts-invalid: "Record" accepts a date in the future as "Completion date".'],
    [],
  ]);
});

test("a form that needs one of a row of stars is completed, and then tried with bad values", () => {
  const review = (state) => {
    if (state.sent) return [["status", "Review sent."]];
    const press = () => Object.assign(state, state.stars ? { sent: true } : { said: "A rating is required." });
    return [
      field(state, "Email", { form: "f" }),
      ...[1, 2, 3].map((stars) => ["button", `${stars} stars`, { form: "f", press: () => (state.stars = stars) }]),
      ["button", "Rate", { form: "f", submits: true, press }],
      ...(state.said ? [["alert", state.said]] : []),
    ];
  };
  expect(linesOf(tryAll(appOf(review)))).toContain('accepts-invalid: "Rate" accepts an address with no @ as "Email".');
});

test("a row's button that shows under the pointer is reported where an ornament covers it, and not where a toast does", () => {
  const cards = (more) => () =>
    TREES.slice(0, 3).flatMap((name, at) =>
      item(name, ...(at === 1 ? [["button", "Delete", { press() {}, ...more }]] : [])),
    );
  const covers = [{ visibility: "covered" }, { visibility: "covered", coveredBy: "toast" }, {}];
  expect(covers.map((more) => linesOf(tryAll(appOf(cards(more)))))).toEqual([
    ['obscured-control: The button "Delete" of a row cannot be pressed: another element lies over it.'],
    [],
    [],
  ]);
});

test("a record whose own page is not found after a reload is lost, whatever other views there are", () => {
  const forum = (state) => {
    state.onReload = () => Object.assign(state, { thread: undefined });
    const views = ["New", "Latest"].map((view) => [
      "button",
      view,
      { press: () => Object.assign(state, { view, url: ROOT + view }) },
    ]);
    if (state.view === "Latest") return [...views, ...TREES.slice(0, 3).flatMap((name) => item(name))];
    if (state.view === "thread") return [...views, ["heading", state.thread ?? "Thread not found", { level: 1 }]];
    const press = () => Object.assign(state, { thread: state.Title, view: "thread", url: `${ROOT}threads/7` });
    return [
      ...views,
      ["text", "Start a thread"],
      field(state, "Title", { form: "f" }),
      ["button", "Post", { form: "f", submits: true, press }],
    ];
  };
  expect(linesOf(tryAll(appOf(forum), "Latest"))).toContain(
    'lost-data: What is saved with "Post" is gone after a reload.',
  );
});

test("a booking form that takes no past day is still tried with a past hour", () => {
  vi.setSystemTime(new Date(2031, 4, 9, 12));
  onTestFinished(() => void vi.useRealTimers());
  const booking = (state) => {
    if (state.booked) return [["status", "Room booked."]];
    const set = (day) => Object.assign(state, { Date: day < "2031-05-09" ? "2031-05-09" : day });
    return [
      field(state, "Purpose", { form: "f", required: true }),
      field(state, "Date", { form: "f", inputType: "date", required: true, set }),
      field(state, "Start", { form: "f", inputType: "time", required: true }),
      ["button", "Book room", { form: "f", submits: true, press: () => (state.booked = true) }],
    ];
  };
  expect(linesOf(tryAll(appOf(booking)))).toEqual([
    'accepts-invalid: "Book room" accepts a time in the past as "Start".',
  ]);
});

const ticket = (sort) => (state) => {
  state.notes ??= [];
  const open = () => Object.assign(state, { open: [...state.notes], opened: (state.opened ?? 0) + 1 });
  if (!state.open) return [["button", "Ticket", { press: open }]];
  const press = () => {
    if (sort !== "drops") state.notes.push(state.Note);
    Object.assign(state, { Note: "" }, sort === "sound" && { open: state.notes });
  };
  const inside = [
    ["heading", "Broken lamp"],
    ...[...state.open, ...(sort === "drops" ? [`Seen ${state.opened} times`] : [])].map((note) => ["text", note]),
    field(state, "Note", { form: "f" }),
    ["button", "Add note", { form: "f", submits: true, press }],
  ];
  return [["dialog", ""], ...inside.map(([role, name, more]) => [role, name, { ...more, parent: "dialog " }])];
};

test("a dialog that shows a new note only when it is opened again is stale, and one that counts its openings is not", () => {
  const found = (sort) => linesOf(tryAll(appOf(ticket(sort)), "Ticket")).filter((line) => line.startsWith("stale"));
  expect(["stale", "sound", "drops"].map(found)).toEqual([
    ['stale-view: A dialog does not show what "Add note" did until it is opened again.'],
    [],
    [],
  ]);
});

test("a page that draws its list a moment after it has loaded has lost nothing", () => {
  const late = (keeps) => (state) => {
    state.rows ??= [];
    state.onReload = () => {
      state.events.push({ type: "request", method: "GET", url: ROOT, resource: "document", status: 200 });
      Object.assign(state, { loading: true }, !keeps && { rows: [] });
    };
    const about = TREES.map((name) => ["text", `About ${name}`]);
    if (state.loading) return about;
    const press = () => Object.assign(state, { rows: [...state.rows, state.Task], Task: "" });
    const form = [field(state, "Task", { form: "f" }), ["button", "Add", { form: "f", submits: true, press }]];
    return [...about, ...form, ...state.rows.flatMap((name) => item(name))];
  };
  const lost = (keeps) => linesOf(tryAll(appOf(late(keeps)))).filter((line) => line.startsWith("lost-data: What"));
  expect([true, false].map(lost)).toEqual([[], ['lost-data: What is saved with "Add" is gone after a reload.']]);
});

test("an empty record is seen in a list whose filters come with its first row", () => {
  const todos = (state) => {
    state.rows ??= [];
    const press = () => Object.assign(state, { rows: [...state.rows, state.Task ?? ""], Task: "" });
    const rows = state.rows.flatMap((name, at) => [
      ["listitem", "", { handle: `row ${at}` }],
      ["checkbox", "", { handle: `tick ${at}`, parent: `row ${at}` }],
      ["text", name, { handle: `text ${at}`, parent: `row ${at}` }],
    ]);
    const filters = (rows.length > 0 ? ["All", "Active"] : []).flatMap((name) => [
      ["listitem", "", { handle: name }],
      ["link", name, { parent: name, press() {} }],
    ]);
    return [
      field(state, "Task", { form: "f" }),
      ["button", "Add", { form: "f", submits: true, press }],
      ...rows,
      ...filters,
    ];
  };
  expect(linesOf(tryAll(appOf(todos)))).toContain('accepts-invalid: "Add" accepts a wholly empty record.');
});
