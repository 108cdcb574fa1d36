import fc from "fast-check";
import { expect, it } from "vitest";
import { Secrets } from "../../src/core/secrets.js";
import { literalText, namesIn } from "../../src/core/template.js";

const holding = (value: string) => {
  const secrets = new Secrets(() => value);
  secrets.expand("{{KEY}}");
  return secrets;
};

it("fills in variables and fallbacks, and names one that is missing", () => {
  const secrets = new Secrets((name) => ({ A: "one", EMPTY: "" })[name]);
  expect(secrets.expand("{{A}} {{B:-two}} {{EMPTY:-three}} {{not a name}}")).toBe("one two three {{not a name}}");
  expect(secrets.values).toEqual(["one"]);
  expect(() => secrets.expand("{{B}}")).toThrow(/\{\{B\}\} is not set/);
});

it("lets no secret survive, however it is spelled", () => {
  const value = fc.tuple(fc.string({ unit: "grapheme" }), fc.string()).map(([a, b]) => `q7${a}zX${b}9w`);
  const spellings = [
    (text) => text,
    encodeURIComponent,
    (text) => new URLSearchParams({ k: text }).toString(),
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => JSON.stringify(text),
    (text) => JSON.stringify(JSON.stringify(text)),
    (text) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`),
  ];
  fc.assert(
    fc.property(value, fc.constantFrom(...spellings), (secret, spell) => {
      const secrets = holding(secret);
      const clean = secrets.redact(`before ${spell(secret)} after`);
      expect(clean).not.toMatch(/q7|zX|9w/);
      expect(secrets.redact(clean)).toBe(clean);
    }),
  );
});

it("hides the start of a secret that was cut short, and a short one only where it stands alone", () => {
  expect(holding("plum-7Qx-marmot").redact("Hi plum-7Qx…")).toBe("Hi {{KEY}}…");
  expect(holding("42").redact("pin 42, order 1420")).toBe("pin {{KEY}}, order 1420");
});

it("leaves our own vocabulary alone", () => {
  expect(holding("button").redactDeep({ role: "button", name: "button" })).toEqual({ role: "button", name: "{{KEY}}" });
});

const TOKEN = "q7Zxq7Zxq7Zx0a1b2c3d";
const MASK = /\{\{MASKED_\d{6}\}\}/g;
const masked = (text) => new Secrets(() => undefined).redact(text).replace(MASK, "#");

it.each([
  ["/a?page=2&access_token=@#top", "/a?page=2&access_token=##top"],
  ["/chart.png?X-Amz-Signature=@&amp;w=80", "/chart.png?X-Amz-Signature=#&amp;w=80"],
  ["/callback#id_token=@", "/callback#id_token=#"],
  ["/#/reset?code=@", "/#/reset?code=#"],
  ["/login?next=%2Fr%3Fapi_key%3D@", "/login?next=%2Fr%3Fapi_key%3D#"],
  ["at run (http://localhost/app.js?sig=@:12:5)", "at run (http://localhost/app.js?sig=#:12:5)"],
  ["postgres://app:@@db/shop", "postgres://app:#@db/shop"],
  ["Authorization: Bearer @.", "Authorization: Bearer #."],
])("masks the token in %s", (text, expected) => {
  expect(masked(text.replace("@", TOKEN))).toBe(expected);
});

// Put together here, so that no scanner takes this file for a leak.
it.each([
  ["AKIA", "Q7ZX".repeat(4)],
  ["ghp_", "q7Zx".repeat(9)],
  ["xoxb-", `1234567890-1234567890123-${TOKEN}`],
  ["sk_live_", TOKEN],
  ["npm_", "q7Zx".repeat(9)],
  ["AIza", "q7Zx1".repeat(7)],
  ["eyJ", `hbGciOiJIUzI1NiJ9.eyJzdWIiOiJxNyJ9.${TOKEN}`],
])("masks a key that begins with %s", (start, rest) => {
  expect(masked(`Your key is ${start}${rest}, keep it`)).toBe("Your key is #, keep it");
});

it("leaves look-alikes as they are", () => {
  const texts = [
    "/issues?key=PROJ-1234&author=kari.nordmann&design=minimal-2027&code=SUMMER2027&state=open",
    `/list?pageToken=${TOKEN}&session=morning&token=undefined&commit=${"0a1b".repeat(10)}`,
    "http://localhost:3000/@kari mailto:kari@example.test ssh://git@host:22/repo",
    "Bearer tokens-are-described-below, as is sk_live_…",
    "/a?token={{TOKEN}} http://dev:{{PASSWORD}}@host",
  ];
  expect(texts.map(masked)).toEqual(texts);
});

it("masks a token wherever it shows once it is known, and fills it in again as the address had it", () => {
  const secrets = new Secrets(() => undefined);
  const address = `/a?token=${TOKEN}%2B%3D`;
  const stored = secrets.redact(address);
  const encoded = ["", "a", "ab"].map((start) => Buffer.from(`${start}${TOKEN}+=.`).toString("base64"));
  for (const text of [`${TOKEN}+=`, ...encoded]) expect(secrets.redact(text)).toMatch(MASK);
  expect(secrets.expand(stored)).toBe(address);
  expect(new Secrets().redact(address)).toBe(stored);
  expect(() => new Secrets(() => undefined).expand(stored)).toThrow(/Set MASKED_\d{6} in the environment/);
});

it("masks a password that is a plain word only as a word of its own", () => {
  const secrets = new Secrets();
  secrets.addPassword("admin");
  const own = "/admin/orders .admin-nav #admin admin.example.test Admin administrator";
  expect(secrets.redact(`${own} ?p=admin, admin`)).toBe(`${own} ?p={{PASSWORD}}, {{PASSWORD}}`);
});

it("lets no text name a variable once it is literal, even with a secret masked in it", () => {
  const piece = fc.constantFrom("{", "{{", "}}", "'", "CI", ":-", "{{CI}}", "{{'{{'}}", "plum-7Qx", " ");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const [text, secrets] = [pieces.join(""), holding("plum-7Qx")];
      const stored = secrets.redact(literalText(text));
      expect(namesIn(stored).filter((name) => name !== "KEY")).toEqual([]);
      expect(secrets.expand(stored)).toBe(text);
    }),
  );
});
