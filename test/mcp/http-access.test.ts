import { expect, it } from "vitest";
import { checkAccess } from "../../src/mcp/http-access.js";

const rules = { host: "127.0.0.1", allowHost: ["app.example"] };
const check = (host, origin) => () => checkAccess({ method: "GET", headers: { host, origin } }, rules);

it("takes no Origin but the server's own on loopback", () => {
  expect(check("127.0.0.1:7331", "http://127.0.0.1:7331")).not.toThrow();
  expect(check("127.0.0.1:7331", "http://127.0.0.1:3000")).toThrow(/Origin/);
  expect(check("app.example:7331", "http://app.example:7331")).toThrow(/Origin/);
  expect(check("rebound.example:7331", "http://rebound.example:7331")).toThrow(/Origin/);
});
