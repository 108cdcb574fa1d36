import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, it } from "vitest";
import { chosenTarget } from "../../../src/commands/target/flags.js";
import { parseTarget, portableTarget } from "../../../src/commands/target/parse.js";
import { rememberTarget } from "../../../src/commands/target/remember.js";
import { printable } from "../../../src/core/text.js";
import { hostileText } from "../../support/hostile.js";
import { scratch } from "../../support/scratch.js";

const cwd = scratch();
mkdirSync(join(cwd, "example.org"));
writeFileSync(join(cwd, "my page#1.html"), "");
writeFileSync(join(cwd, "a.html"), "");
const web = (url: string) => ({ kind: "web", url });
const file = (name: string, tail = "") => web(pathToFileURL(join(cwd, name)).href + tail);

it.each([
  ["https://example.com/a?b#c", web("https://example.com/a?b#c")],
  ["localhost:3000", web("http://localhost:3000/")],
  [":3000/a", web("http://localhost:3000/a")],
  ["[::1]:8080", web("http://[::1]:8080/")],
  ["example.com/shop", web("https://example.com/shop")],
  ["example.org", file("example.org")],
  ["my page#1.html", file("my page#1.html")],
  ["./a.html?x=1#top", file("a.html", "?x=1#top")],
  ["mac:Text Edit#Untitled 2", { kind: "desktop", app: "Text Edit", window: "Untitled 2" }],
  ["app:4242", { kind: "desktop", app: "4242" }],
  ["sim:iPhone 16/com.example.App", { kind: "ios", device: "iPhone 16", bundle: "com.example.App" }],
  ["android:127.0.0.1:5555/org.app", { kind: "android", serial: "127.0.0.1:5555", package: "org.app" }],
  ["webdriver:localhost:4444", { kind: "webdriver", endpoint: "http://localhost:4444" }],
])("reads %s", (text, target) => expect(parseTarget(text, cwd)).toEqual(target));

it.each([
  ["missing.html", /no file or folder "missing.html"/],
  ["ftp://example.com", /cannot start with "ftp:"/],
  ["javascript:alert(1)", /is not a target/],
  ["localhost:99999", /not a valid address/],
  ["app:", /needs the app's name/],
])("explains %s", (text, message) => expect(() => parseTarget(text, cwd)).toThrow(message));

it("any text is a target that means the same elsewhere, or a usage error on one inert line", () => {
  const start = fc.constantFrom("", "http://", "file:", "localhost:", "app:", "sim:", "android:", "webdriver:", "./");
  const property = fc.property(start, hostileText, (prefix, text) => {
    let target: ReturnType<typeof parseTarget>;
    try {
      target = parseTarget(prefix + text, cwd);
    } catch (error) {
      expect([error.exit, error.message]).toEqual([64, printable(error.message).split("\n")[0]]);
      return;
    }
    if (target.kind === "web") expect(target.url).toMatch(/^(https?|file):/);
    expect(parseTarget(portableTarget(prefix + text, cwd), "/")).toEqual(target);
  });
  fc.assert(property, { numRuns: 1000 });
});

it("an explicit target beats --session, which beats what was remembered for a folder above", () => {
  const below = join(cwd, "example.org");
  rememberTarget(cwd, "@kept");
  expect(chosenTarget({ target: "a.html", session: "s" }, below)).toBe("a.html");
  expect(chosenTarget({ session: "s" }, below)).toBe("@s");
  expect(chosenTarget({ udid: "U", bundle: "B" }, below)).toBe("sim:U/B");
  expect(chosenTarget({}, below)).toBe("@kept");
  expect(chosenTarget({}, scratch())).toBeUndefined();
});
