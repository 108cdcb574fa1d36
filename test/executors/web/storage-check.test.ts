import { expect, it } from "vitest";
import { addressesAsked, tokensInState, whyNoLogin } from "../../../executors/web/browser/storage-check.js";

const TARGET = "https://app.shop.test/";
const TOKEN = "q7Zx0a1b2c3d4e5f6g7h";
const cookie = (name, domain, more = {}) => ({ name, value: TOKEN, domain, ...more });
const THEME = cookie("theme", "app.shop.test", { value: "dark" });
const EXPIRED = cookie("sid", "app.shop.test", { expires: 1000 });
const why = (cookies, { origins = [], others = [], target = TARGET } = {}) =>
  whyNoLogin({ cookies, origins }, target, others);

it("accepts a login for the target, its domain, its storage or its sign-on host", () => {
  const origins = [{ origin: "https://app.shop.test", localStorage: [{ name: "token", value: TOKEN }] }];
  expect([
    why([cookie("sid", "app.shop.test", { expires: -1 }), cookie("old", "other.test", { expires: 1000 })]),
    why([cookie("sid", ".shop.test"), cookie("_ga", ".shop.test", { expires: 1000 })]),
    why([THEME, cookie("banner", "app.shop.test", { expires: 1000 })]),
    why([EXPIRED], { origins }),
    why([EXPIRED, cookie("sso", "id.test")], { others: ["https://id.test"] }),
  ]).toEqual(Array(5).fill(undefined));
});

it("names the cause where it cannot sign in", () => {
  expect(why([cookie("sid", "shop.test")])).toMatch(/is for shop\.test, and none .* https:\/\/app\.shop\.test/);
  expect(why([], { origins: [{ origin: "https://app.shop.test:8443", localStorage: [] }] })).toMatch(/:8443, and none/);
  expect(why([])).toMatch(/holds no cookie/);
  expect(why([cookie("sid", "a.test", { secure: true })], { target: "http://a.test" })).toMatch(/Secure/);
  for (const other of [[], [THEME], [cookie("sso", "id.test")]]) expect(why([EXPIRED, ...other])).toMatch(/expired/);
});

it("counts the hosts of the app's pages and API, and not those of its analytics", () => {
  const request = (url) => ({ type: "request", method: "GET", resource: "fetch", url });
  const events = [{ type: "navigation", url: "https://id.test/" }, request("https://api.shop.test/")];
  expect(addressesAsked(TARGET, [...events, request("https://stats.test/")])).toEqual(events.map(({ url }) => url));
});

it("tells tokens from settings", () => {
  const localStorage = Object.entries({
    auth: JSON.stringify({ user: { name: "Kari Nordmann", email: "kari2027@example.test" }, accessToken: "abc123xy" }),
    workspaceId: "0a1b2c3d-0a1b-4c3d-8e5f-0a1b2c3d4e5f",
    secret: "kept for later",
    header: "Bearer xyz789ab",
    lastPage: "/orders/2027-03-09/summary",
    seenAt: "2027-03-09T10:00:00.000Z",
    zone: "America/Argentina/Buenos_Aires",
  }).map(([name, value]) => ({ name, value }));
  const state = { cookies: [THEME, cookie("x", "a.test")], origins: [{ origin: TARGET, localStorage }] };
  expect(tokensInState(state)).toEqual([TOKEN, "abc123xy", "xyz789ab"]);
});
