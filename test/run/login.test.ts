import { describe, expect, test } from "vitest";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "./fake-app.js";
import { caller, fakeSite, link, submit } from "./fake-site.js";

const set = (target, value) => ({ verb: "set", target, value });
const press = (target) => ({ verb: "press", target });
const signIn = (password = "right-word") => [set("User", "ada"), set("Password", password), press("Enter")];
const secret = (name, state) => field(name, state, { secure: true });
const titles = ({ screens }) => [...new Set(screens.map(({ title }) => title))].sort();
const kinds = ({ findings }) => findings.map(({ kind, confirmation }) => `${kind} ${confirmation}`);

const loginPage = (message, status) => ({
  status,
  title: "Login",
  items: (state) => [
    text(message ?? "Who is there?"),
    field("User", state),
    secret("Password", state),
    submit("Enter", "/login"),
  ],
});

/** A site behind a login. `hooks.page` may answer in place of it, and a session is any number in `live`. */
function desk({ refusal = loginPage("Wrong password"), links = [], page = () => {}, ...options } = {}) {
  const server = { live: new Set(options.cookies?.sid === "good" ? ["good"] : []), logins: 0 };
  const nav = [link("Bills", "/bills"), link("People", "/people"), link("Stock", "/stock"), ...links];
  const site = fakeSite((request) => {
    const { method, path, cookies, state } = request;
    const own = page({ ...request, server });
    if (own) return own;
    if (method === "POST") {
      if (state.Password !== "right-word") return refusal;
      cookies.sid = ++server.logins;
      server.live.add(cookies.sid);
      return { redirect: "/" };
    }
    if (path === "/login") return loginPage();
    if (!server.live.has(cookies.sid)) return { redirect: "/login" };
    const words = { "/": "Good morning", "/bills": "You owe NaN", "/people": "Two clerks", "/stock": "Plenty left" };
    return { title: path, items: [text(words[path]), ...nav] };
  }, options);
  return Object.assign(site, { server });
}
const PAGES = ["/", "/bills", "/people", "/stock"];

describe("a set-up's login", () => {
  test.each([
    ["a 401", loginPage("Wrong password", 401), /answers 401.*"Wrong password".*Check the user name/],
    ["a bare 429", { status: 429, items: [text("Slow down")] }, /answers 429.*Wait until/],
    ["the form again", loginPage("Feil passord"), /form is still there.*"Feil passord"/],
    ["a redirect to the form", { redirect: "/login" }, /form is still there/],
    ["a page that leads back", { items: [text("No luck"), link("Again", "/login")] }, /"No luck"/],
  ])("that is refused with %s is an error", async (_, refusal, reason) => {
    const { report } = await exploreFake(desk({ refusal }), { setup: signIn("stale-word") });
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(reason), screens: [] });
  });

  test.each([
    ["opens a public page", { verb: "open", url: "/about" }],
    ["presses what only a user sees", press("Bills")],
  ])("is named as the cause where the set-up then %s", async (_, next) => {
    const page = ({ path }) => path === "/about" && { items: [text("About us")] };
    const { report } = await exploreFake(desk({ page }), { setup: [...signIn("stale-word"), next] });
    expect(report.reason).toMatch(/^The set-up's login was refused/);
  });

  /** A native app that asks for the user, then for the password, and takes `looks` looks to answer. */
  function phone({ looks = 0, code = false, expiresOn = "" } = {}) {
    let expired = false;
    return fakeApp((state) => {
      const go = (name, to) => button(name, () => Object.assign(state, to));
      if (state.at === "checking" && state.looks-- <= 0) {
        state.at = state.Password !== "right-word" ? "refused" : code ? "code" : "Home";
      }
      if (state.at === expiresOn && !expired) [expired, state.at] = [true, "password"];
      const password = [secret("Password", state), go("Enter", { at: "checking", looks })];
      const screens = {
        user: [field("User", state), go("Next", { at: "password" })],
        password,
        checking: [...password, text("One moment")],
        refused: [field("User", state), go("Next", { at: "password" }), text("Try once more")],
        code: [field("Verification code", state), go("Verify", { at: "Home" })],
        Home: [text("Good morning"), go("Bills", { at: "Bills" })],
        Bills: [text("You owe NaN"), go("Home", { at: "Home" })],
      };
      return { title: state.at ?? "user", items: screens[state.at ?? "user"] };
    });
  }
  const twoSteps = (password) => signIn(password).toSpliced(1, 0, press("Next"));

  test.each([
    ["is slow", { looks: 30 }, []],
    ["is slow, and has a step after it", { looks: 30 }, [press("Bills"), press("Home")]],
    ["asks for a code too", { code: true }, [set("Verification code", "123456"), press("Verify")]],
    ["expires on the way", { expiresOn: "Bills" }, []],
  ])("in two steps that %s gets a native app explored", async (_, options, more) => {
    const { report } = await exploreFake(phone(options), { setup: [...twoSteps(), ...more] });
    expect([report.status, titles(report), kinds(report)]).toEqual([
      "completed",
      ["Bills", "Home"],
      ["raw-text confirmed"],
    ]);
  });

  test.each([
    ["leads back to its first step", {}, "stale-word", /refused.*"Try once more"/],
    ["still asks for a code", { code: true }, "right-word", /ends before the login does.*"Verification code"/],
  ])("on a native app that %s is an error", async (_, options, password, reason) => {
    const { report } = await exploreFake(phone(options), { setup: twoSteps(password) });
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(reason) });
  });

  test("is not needed to explore a login page, even one that comes with a 401", async () => {
    const { report } = await exploreFake(desk({ page: () => loginPage(undefined, 401) }), { confirm: false });
    expect([report.status, titles(report)]).toEqual(["completed", ["Login"]]);
  });
});

describe("a saved login", () => {
  const loginFlag = "--storage-state";
  const landing = ({ path }) => path === "/" && { title: "/", items: [text("For all"), link("Bills", "/bills")] };

  test.each([
    ["a redirect to a login form", {}],
    ["a login form at the address", { page: () => loginPage("Your session has expired") }],
    ["a login page as the target", { start: "/login" }],
    ["a public first page", { page: landing }],
  ])("that has expired is an error, with %s", async (_, options) => {
    const { report } = await exploreFake(desk({ cookies: { sid: "old" }, ...options }), { loginFlag });
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(/saved login \(--storage-state\)/) });
    expect(titles(report)).not.toContain("Login");
  });

  const settings = ({ path, cookies }) =>
    path === "/key" && cookies.sid && { title: path, items: (state) => [text("Your key"), secret("API key", state)] };

  test.each(["/key", "/login"])("that works is no error on %s, which has a password field", async (start) => {
    const site = desk({ cookies: { sid: "good" }, start, page: settings });
    const { report } = await exploreFake(site, { loginFlag, limits: { steps: 0 } });
    expect([report.status, report.screens.length]).toEqual(["step_limit", 1]);
  });

  test.each([
    [{ loginFlag }, /saved login \(--storage-state\)/],
    [{ session: "desk" }, /saved login \(@\w+\).*Sign in again/],
  ])("that ends on the way is an error, for %j", async (options, reason) => {
    const page = ({ path, server }) => void (path === "/people" && server.live.clear());
    const { report } = await exploreFake(desk({ cookies: { sid: "good" }, page }), options);
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(reason) });
    expect(titles(report)).not.toContain("Login");
  });
});

describe("a login that is lost on the way", () => {
  const setup = signIn();
  const once =
    (at) =>
    ({ path, server }) =>
      void (path === at && server.logins === 1 && server.live.clear());

  test("is made again, and the page that was missed is checked", async () => {
    const { report } = await exploreFake(desk({ page: once("/stock") }), { setup });
    expect([report.status, titles(report), kinds(report)]).toEqual(["completed", PAGES, ["raw-text confirmed"]]);
    expect(report.coverage.notes).toEqual([expect.stringMatching(/signed in again/)]);
  });

  test("is made again after a sign-out that no word gave away", async () => {
    const page = ({ path, server }) => path === "/bye" && (server.live.clear() ?? { redirect: "/login" });
    const { report } = await exploreFake(desk({ page, links: [link("Farewell", "/bye")] }), { setup });
    expect([report.status, titles(report)]).toEqual(["completed", PAGES]);
  });

  test("does not make a control dead whose request it turned into a 401", async () => {
    const page = ({ path, server }) => path === "/api" && (server.live.clear() ?? { status: 401 });
    const site = desk({ page, links: [caller("Refresh", "/api")] });
    const { report } = await exploreFake(site, { setup, planner: scripted("Refresh", DONE) });
    expect([report.status, report.findings, report.seenOnce, site.server.logins]).toEqual(["completed", [], [], 2]);
  });

  test.each([
    [
      "at every step",
      ({ path, server }) => void (path !== "/" && path !== "/login" && server.live.clear()),
      /was lost \d times/,
    ],
    [
      "for good",
      (request) =>
        request.method === "POST" && request.server.logins > 0 ? loginPage("Locked", 403) : once("/people")(request),
      /could not be made again.*403/,
    ],
  ])("%s is an error", async (_, page, reason) => {
    const { report } = await exploreFake(desk({ page }), { setup, confirm: false });
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(reason) });
    expect(titles(report)).not.toContain("Login");
  });

  test("is not made up from a visit to the login page, a password form or a 403", async () => {
    const page = ({ path }) =>
      ({
        "/account": { title: path, items: (state) => [text("Close it"), secret("Password", state), link("Home", "/")] },
        "/admin": { status: 403, title: path, items: [text("Not for you"), link("Home", "/")] },
      })[path];
    const site = desk({
      page,
      links: [link("Account", "/account"), link("Admin", "/admin"), link("Switch", "/login")],
    });
    const planner = scripted("Account", "Home", "Admin", "Home", "Switch", DONE);
    const { report } = await exploreFake(site, { setup, planner, confirm: false });
    expect([report.status, site.server.logins, titles(report)]).toEqual([
      "completed",
      1,
      ["/", "/account", "/admin", "Login"],
    ]);
  });
});

describe("a replay that does not get there", () => {
  const planner = () => scripted("Bills", DONE);
  /** The walk's own visit of the bills is answered as usual, and the next `times` in this way. */
  const later = (answer, times = Infinity) => {
    let visits = 0;
    return ({ path }) => path === "/bills" && visits++ > 0 && visits <= times + 1 && answer;
  };
  const mended = [text("You owe 12"), link("Bills", "/bills"), link("People", "/people"), link("Stock", "/stock")];

  test.each([
    ["a 429", later({ status: 429, title: "/bills", items: mended }), /answers 429/],
    ["a 502", later({ status: 502, items: [text("Bad gateway")] }), /answers 502/],
    ["a login form", later({ redirect: "/login" }), /login/],
    ["another screen", later({ items: [text("We are moving house"), text("Come back on Monday")] }), /another screen/],
    ["a page that never loads", later({ items: [], loadsIn: Infinity }), /did not finish loading/],
    [
      "a refused login",
      ({ method, server }) => method === "POST" && server.logins > 0 && loginPage("Later", 429),
      /refused/,
    ],
  ])("but to %s leaves the finding standing, with the reason", async (_, page, why) => {
    const { report } = await exploreFake(desk({ page }), { setup: signIn(), planner: planner() });
    expect([kinds(report), report.seenOnce]).toEqual([["raw-text not_replayed"], []]);
    expect(report.findings[0].notReplayed).toMatch(why);
  });

  test("is made again after a passing fault", async () => {
    const page = later({ status: 503, items: [text("Busy")] }, 3);
    const { report } = await exploreFake(desk({ page }), { setup: signIn(), planner: planner() });
    expect(kinds(report)).toEqual(["raw-text confirmed"]);
  });

  test("differs from one that gets there and sees nothing", async () => {
    const page = later({ title: "/bills", items: mended });
    const { report } = await exploreFake(desk({ page }), { setup: signIn(), planner: planner() });
    expect([report.findings, report.seenOnce.length]).toEqual([[], 1]);
  });

  test("because of a fault of its own does not stop the others", async () => {
    const breaks = later(true);
    const page = (request) => {
      if (breaks(request)) throw new Error("The driver broke.");
      return request.path === "/stock" && { items: [text("Left: undefined"), link("Bills", "/bills")] };
    };
    const { report } = await exploreFake(desk({ page }), {
      setup: signIn(),
      planner: scripted("Stock", "Bills", DONE),
    });
    expect(kinds(report).sort()).toEqual(["raw-text confirmed", "raw-text not_replayed"]);
  });
});
