import { expect, it } from "vitest";
import { findCommand } from "../../src/cli/parse.js";
import { refuseUnserved } from "../../src/mcp/allowed.js";

const { command: explore } = findCommand(["explore"]);

it("takes no shell command and no model address from a client", () => {
  expect(() => refuseUnserved(explore, { reset: "npm run seed" })).toThrow(/--reset runs a shell command/);
  expect(() => refuseUnserved(explore, { baseUrl: "http://127.0.0.1:1" })).toThrow(/--base-url is not taken/);
  expect(() => refuseUnserved(explore, { target: "localhost:3000", reset: undefined })).not.toThrow();
});
