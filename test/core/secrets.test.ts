import fc from "fast-check";
import { expect, it } from "vitest";
import { Secrets } from "../../src/core/secrets.js";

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
