import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeRequest } from "../../../src/step/writes/request.js";
import { fakeApp, node } from "../../support/fake-app.js";

const HOME = "http://localhost:3000";
const MARK = "proofwalk12345";
const POLICY = { origins: [HOME], allowWrites: false, allowDestructive: false, allowCursor: false, trials: true };
const json = (value) => JSON.stringify(value);
const livewire = (...methods) =>
  json({ components: [{ snapshot: "{}", calls: methods.map((method) => ({ method })) }] });

/** A page whose every step makes the request that it is told to. `fate` is why that was held, or what it did. */
function page(nodes, { url = `${HOME}/`, policy = {}, capabilities = {} } = {}) {
  let request: string | undefined;
  let fate: string | undefined;
  const app = fakeApp(nodes, {
    screen: { url },
    capabilities: { intercepts: true, throwaway: true, ...capabilities },
    react(action) {
      if (action.verb === "set") app.edit(action.target, { value: action.value });
      app.reacts?.();
      if (!request) return;
      const [method, path, ...rest] = request.split(" ");
      const sent = { method, url: new URL(path, url).href, body: rest.join(" "), page: url };
      fate = "read";
      const why = app.sent.at(-1).options.requests.judge(sent);
      fate = why ?? fate;
      return { events: why ? [{ type: "held", method, url: sent.url, why, resource: "fetch" }] : [] };
    },
  });
  async function step(action, makes?) {
    [request, fate] = [makes, undefined];
    const onWrite = ({ effect }) => (fate = `sent: ${effect}`);
    app.outcome = await app.driver.step(action, { policy: { ...POLICY, ...policy, onWrite } });
    return fate ?? `refused: ${app.outcome.guard}`;
  }
  const press = (target, makes?) => step({ verb: "press", target }, makes);
  return { app, step, press, set: (target, value, makes?) => step({ verb: "set", target, value }, makes) };
}

const button = (name, more?) => node("button", name, more);
const field = (name, more?) => node("textbox", name, { form: "f", ...more });
const submit = (name) => button(name, { form: "f", submits: true });

describe("one control and its request", () => {
  const link = node("link", "Go", { href: `${HOME}/issues/7/star` });
  it.each([
    [button("Go"), "GET /report", "read"],
    [button("Go"), "POST /api/star", "change"],
    [button("×"), "DELETE /rows/7", "change"],
    [button("Go"), "GET /rows/7/delete", "change"],
    [button("Go"), "GET /js/remove.js", "read"],
    [button("Go"), `POST /graphql ${json({ query: "{ notes { id } }" })}`, "read"],
    [button("Go"), `POST /graphql ${json({ query: "mutation { getLost }" })}`, "change"],
    [button("Go"), "POST /trpc/post.list,user.byId", "read"],
    [button("Go"), "POST /trpc/post.list,post.star", "change"],
    [button("Go"), "POST /api/list [1]", "change"],
    [button("Go"), "POST /orders page=2&sort=name&csrf=1", "read"],
    [button("Run"), `POST /api/query ${json({ sql: "drop table notes" })}`, "change"],
    [button("Go"), `POST /livewire/update ${livewire("increment")}`, "change"],
    [button("Go"), `POST /livewire/update ${livewire()}`, "read"],
    [button("Go"), "POST /api/track", "tracking"],
    [button("Go"), "POST /api/mail-all", "sensitive"],
    [button("Create"), "POST /admin/auths/new", "sensitive"],
    [button("Go"), "POST http://api.example/search", "write"],
    [button("Next"), `POST /livewire/update ${livewire("nextPage")}`, "read"],
    [button("Show details"), "POST / [7]", "read"],
    [button("Show details"), "POST /notes/7/archive", "change"],
    [button("3"), "POST /stars stars=3", "change"],
    [node("tab", "Go"), `POST /livewire/update ${livewire("resetPage")}`, "read"],
    [node("tab", "Go"), "PUT /preferences", "change"],
    [link, "POST /api/data", "read"],
    [link, "POST /issues/7/star", "change"],
    [link, "POST /issues/7 _method=patch", "change"],
    [button("Add to cart"), "PATCH /cart id=7", "sent: create"],
    [button("New note"), "POST /notes", "sent: create"],
    [button("Add label"), "POST /issues/7/labels", "change"],
    [button("Drop database"), "GET /x", "change"],
    [button("Email all customers"), "GET /x", "sensitive"],
    [button("Sign out"), "GET /x", "refused: irreversible"],
  ])("case %#", async (control, request, fate) => {
    expect(await page([control]).press({ handle: control.handle }, request)).toBe(fate);
  });

  it.each([
    [{ resets: true }, "Delete", "DELETE /rows/7", "sent: other"],
    [{ resets: true }, "Pay now", "POST /thanks", "sensitive"],
    [{ resets: true }, "Go", "POST /api/mail-all", "sensitive"],
    [{ resets: true }, "Go", "POST http://api.example/x", "write"],
    [{ allowWrites: true }, "Go", "POST http://api.example/x", "change"],
    [{ allowDestructive: true }, "Pay now", "POST /thanks", "sent: other"],
    [{ allowDestructive: true }, "Go", "DELETE http://api.example/x", "write"],
    [{ throwaway: false }, "Delete", "DELETE /rows/7", "refused: irreversible"],
    [{ trials: false }, "Delete", "DELETE /rows/7", "refused: irreversible"],
    [{ trials: false, confirm: async () => true }, "Delete", "DELETE /rows/7", "sent: other"],
  ])("with %j, %s and %s is %s", async (policy, label, request, fate) => {
    expect(await page([button(label)], { policy }).press(label, request)).toBe(fate);
  });
});

describe("a form", () => {
  const secret = (name) => field(name, { secure: true });
  it.each([
    ["that began empty", [field("Title"), submit("Save")], "POST /notes", "sent: create"],
    ["in another language", [field("Title"), submit("Tallenna")], "POST /notes", "sent: create"],
    [
      "with a default",
      [field("Title"), field("Branch", { value: "main" }), submit("Create")],
      "POST /new",
      "sent: create",
    ],
    ["that overwrites", [field("Title"), submit("Save")], "PUT /notes/1", "change"],
    ["that posts to a record", [field("Title"), submit("Save")], "POST /notes/1", "change"],
    ["under a record", [field("Title"), submit("Comment")], `POST /issues/3/comments text=${MARK}`, "sent: create"],
    ["beside an edit on blur", [field("Title"), submit("Comment")], "POST /labels?issue_ids=3 id=1", "change"],
    ["that adds what it finds", [field("Title", { placeholder: "Search" }), submit("Add")], "POST /team", "change"],
    ["that was prefilled", [field("Name", { value: "Mug" }), field("Title"), submit("Save")], "POST /x", "change"],
    [
      "with a later value",
      [field("Title"), field("Email", { value: "a@b.example" }), submit("Save")],
      "POST /x",
      "change",
    ],
    [
      "with a stored number",
      [field("Stock", { value: "7", inputType: "number" }), field("Title"), submit("Save")],
      "POST /x",
      "change",
    ],
    [
      "with a default number",
      [field("Copies", { value: "1", inputType: "number" }), field("Title"), submit("Save")],
      "POST /x",
      "sent: create",
    ],
    ["that takes a card", [field("Title"), field("Card number"), submit("Continue")], "POST /x", "sensitive"],
    ["that replaces a password", [field("Title"), secret("New password"), submit("Submit")], "POST /x", "sensitive"],
    ["that says it updates", [field("Title"), submit("Update settings")], "POST /x", "change"],
    ["with a second purpose", [field("Title"), submit("Comment"), submit("Close issue")], "POST /x", "change"],
    ["that signs up", [field("Title"), secret("Password"), submit("Sign up")], "POST /users", "sent: create"],
    ["that sets a password", [secret("Title"), secret("Again"), submit("Go")], "POST /x", "sensitive"],
    ["that changes an email", [field("Title"), secret("Password"), submit("Save")], "POST /x", "sensitive"],
  ])("%s", async (_, nodes, request, fate) => {
    const { set, press } = page(nodes);
    await set("Title", MARK);
    expect(await press({ handle: nodes.at(-1).handle }, request)).toBe(fate);
  });

  it("on a page of settings holds stored values even where it is empty", async () => {
    const { set, press } = page([field("Title"), submit("Save")], { url: `${HOME}/user/settings` });
    await set("Title", MARK);
    expect(await press("Save", "POST /x")).toBe("change");
  });

  it("does not vouch for a button beside it, unless that sends what was entered", async () => {
    const { set, press } = page([node("textbox", "Title"), button("Go on")]);
    await set("Title", MARK);
    expect(await press("Go on", `POST /x title=${MARK}`)).toBe("sent: create");
    expect(await press("Go on", "POST /y")).toBe("change");
  });

  it("is not saved on the way out by a link", async () => {
    const { set, press } = page([field("Name", { value: "Mug" }), node("link", "Home", { href: `${HOME}/home` })]);
    await set("Name", "Cup");
    expect(await press("Home", "POST /api/item name=Cup")).toBe("change");
  });

  it("that was prefilled is left alone where no request can be seen", async () => {
    const { press } = page([field("Name", { value: "Mug" }), submit("Save")], { capabilities: { intercepts: false } });
    expect(await press("Save", "POST /x")).toBe("refused: changes");
  });
});

describe("a record", () => {
  async function list() {
    const rows = ["Seeded", `Sample ${MARK}`, "Sample proofwalk99999"].flatMap((title, index) => {
      const row = node("row", "");
      return [
        row,
        node("text", title, { parent: row.handle }),
        button("Delete", { parent: row.handle, id: `d${index}` }),
      ];
    });
    const made = page([field("Title"), submit("Add"), ...rows]);
    await made.set("Title", `Sample ${MARK}`);
    return made;
  }

  it("is deleted only if it bears this run's mark, and the request names one record", async () => {
    expect(await (await list()).press("id:d1", "DELETE /rows/2")).toBe("sent: own");
    expect(await (await list()).press("id:d1", "DELETE /rows")).toBe("change");
    expect(await (await list()).press("id:d0", "DELETE /rows/1")).toBe("change");
    expect(await (await list()).press("id:d2", "DELETE /rows/3")).toBe("change");
  });

  it.each([
    ["id:d1", "sent: own"],
    ["id:d0", "change"],
  ])("stays the subject of the question that follows (%s)", async (target, fate) => {
    const { app, press, step } = await list();
    await press(target);
    app.screen.dialog = { type: "confirm", message: "Sure?" };
    expect(await step({ verb: "dialog", answer: "accept" }, "POST /rows/2/x")).toBe(fate);
  });

  it("that was removed in the page only does not leave with the next request", async () => {
    const { app, press, step } = await list();
    app.reacts = () => (app.screen.nodes = app.screen.nodes.filter(({ id }) => id !== "d0"));
    await press("id:d0");
    expect(await press("Add", "POST /sync")).toBe("queued");
    expect(app.outcome).toMatchObject({ verdict: "rejected", discard: true });
    await step({ verb: "restart" });
    expect(await press("Add", "POST /sync")).toBe("sent: create");
  });
});

it("a step whose write was held is rejected, though the page shows success", async () => {
  const { app, press } = page([button("Star")]);
  app.reacts = () => app.add(node("text", "Starred"));
  await press("Star", "POST /star");
  const hint = "Allow it with --reset or --allow-destructive.";
  expect(app.outcome).toMatchObject({ verdict: "rejected", guard: "changes", discard: true, hint });
});

it("a link that switches the page's language or style is left alone behind a login", async () => {
  const nodes = ["/?lang=de", "/other?lang=de"].map((path) => node("link", path, { href: HOME + path }));
  const press = (signedIn, name) => page(nodes, { policy: { signedIn } }).press(name, `GET ${name}`);
  const fates = [press(true, "/?lang=de"), press(true, "/other?lang=de"), press(false, "/?lang=de")];
  expect(await Promise.all(fates)).toEqual(["refused: irreversible", "read", "read"]);
});

it("a request that polls is not taken for a button's", async () => {
  const { press } = page([node("tab", "News"), button("Fold")]);
  expect([await press("News", "POST /poll"), await press("Fold", "POST /poll")]).toEqual(["read", "read"]);
});

describe("GraphQL", () => {
  const isQuery = (body) => describeRequest({ method: "POST", url: `${HOME}/graphql`, body }).safe;
  const body = (query) => json({ query });

  it("tells a query from a mutation by its operations alone", () => {
    for (const query of [
      "{ mutation }",
      'query Q($a: A = { b: "}" }) { a } fragment F on T { b }',
      "# mutation\n{ a }",
    ])
      expect(isQuery(body(query)), query).toBe(true);
    for (const text of [body("query A { a } mutation B { b }"), body("shoes"), `[${body("{ a }")}, {}]`, "a=1", "null"])
      expect(isQuery(text), text).toBe(false);
  });

  it("never takes a document with a mutation for a query, whatever its strings hold", () => {
    const document = (text) => `query { a(b: ${json(text)}) } mutation { c(d: ${json(text)}) }`;
    const hostile = fc.string({ unit: fc.constantFrom(...'"{}()#\\\n a') });
    fc.assert(fc.property(hostile, (text) => !isQuery(body(document(text)))));
  });
});

describe("closing a tour", () => {
  function tour(label) {
    const covered = ["A", "B", "C", "D", "E"].map((name) => node("button", name, { visibility: "covered" }));
    const shown = page([...covered, node("button", label)]);
    shown.app.reacts = () => {
      for (const { handle } of covered) shown.app.edit({ handle }, { visibility: "visible" });
      shown.app.screen.nodes = shown.app.screen.nodes.filter(({ name }) => name !== label);
    };
    return shown;
  }

  it.each([
    ["Skip tour", "changed", undefined],
    ["Close issue", "rejected", true],
  ])("with %s holds its write, and the step is %s", async (label, verdict, discard) => {
    const { app, press } = tour(label);
    expect(await press(label, "POST /settings/user")).toMatch(/^(change|sensitive)$/);
    expect([app.outcome.verdict, app.outcome.discard]).toEqual([verdict, discard]);
  });
});

describe("a form with defaults of the app's own", () => {
  const form = (label, url) => {
    const part = (role, name, more) =>
      node(role, name, { form: "f", inputType: role === "textbox" ? "text" : undefined, ...more });
    const fields = [part("textbox", "Name", { value: "" }), part("textbox", "Branch", { value: "main" })];
    return page([...fields, part("button", label, { submits: true })], { url: HOME + url });
  };

  it.each([
    ["Repository erstellen", "/", "/repos", "sent: create"],
    ["Luo", "/", "/repo/create", "sent: create"],
    ["Luo", "/", "/repo/settings", "change"],
    ["Save", `/doku.php?id=${MARK}`, `/doku.php?id=${MARK}`, "sent: own"],
    ["Save", `/doku.php?id=start&title=${MARK}`, `/doku.php?id=start&title=${MARK}`, "change"],
  ])("with %s on %s, sent to %s: %s", async (label, url, path, fate) => {
    const { set, press } = form(label, url);
    await set("Name", MARK);
    expect(await press(label, `POST ${path} name=${MARK}&branch=main`)).toBe(fate);
  });
});
