// Properties of the small parsers. Those of steps, targets, locators, sitemaps, journals, Swift expressions, model
// replies and device output are with their other tests.
import { PassThrough } from "node:stream";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseChord as parseDesktopChord } from "../executors/desktop/actions/chord.js";
import { parseChord } from "../executors/web/actions/keys.js";
import { parseStorageState } from "../executors/web/browser/storage-schema.js";
import { parseCommandLine } from "../src/cli/parse.js";
import { fieldsOf } from "../src/commands/fields.js";
import { parseJson } from "../src/commands/files/json-file.js";
import { commands } from "../src/commands/table.js";
import { parseViewport } from "../src/commands/target/conditions.js";
import { decodeText } from "../src/core/decode.js";
import { printable } from "../src/core/text.js";
import { receive } from "../src/host/protocol.js";
import { pageAddress, patternOf } from "../src/snapshot/page/addresses.js";
import { sampleOf } from "../src/snapshot/page/pattern-sample.js";
import { StopTest } from "../src/xcuitest/run/errors.js";
import { parsePredicate } from "../src/xcuitest/xcui/predicate-format.js";
import { hostileText } from "./support/hostile.js";
import { scratch } from "./support/scratch.js";
import { runSwift } from "./xcuitest/rig.js";

const anyText = fc.string({ unit: "binary" });
const joined = (parts: fc.Arbitrary<string>, separator = "") =>
  fc.array(parts, { minLength: 1, maxLength: 8 }).map((all) => all.join(separator));

/** It may succeed. If it fails, that is as a mistake of usage, on one line that a terminal can show. */
async function readOrRefused(read: () => unknown) {
  try {
    await read();
  } catch (error) {
    expect([error.exit, error.message]).toEqual([64, printable(error.message).split("\n")[0]]);
  }
}

describe("a command line", () => {
  const cwd = scratch();

  it("is read or refused, whatever its words", () => {
    const line = fc.constantFrom(...commands).chain((command) => {
      const flags = fieldsOf(command).map(({ flag }) => `--${flag}`);
      const word = fc.oneof(fc.constantFrom(...flags, "--", "-1", "@a", "localhost:1"), hostileText);
      return fc.array(word, { maxLength: 5 }).map((words) => [...command.name.split(" "), ...words]);
    });
    const property = fc.asyncProperty(line, (words) => readOrRefused(() => parseCommandLine(words, cwd)));
    return fc.assert(property, { numRuns: 500 });
  });

  it("passes on exactly what follows --", () => {
    const argument = hostileText.filter((text) => text !== "" && !text.includes("\0"));
    const read = (text) => parseCommandLine(["type", "@a", "--", text], cwd).input.text;
    fc.assert(fc.property(argument, (text) => read(text) === text));
  });

  it("gives a viewport as it was written, within its range", () => {
    const side = fc.oneof(fc.integer({ min: 0, max: 11_000 }), fc.constantFrom(99, 100, 10_000, 10_001));
    fc.assert(
      fc.property(side, side, fc.constantFrom("x", "X", " × "), (width, height, by) => {
        const read = () => parseViewport(width + by + height);
        if ([width, height].every((one) => one >= 100 && one <= 10_000)) expect(read()).toEqual({ width, height });
        else expect(read).toThrow(/is no viewport/);
      }),
    );
  });
});

describe("a JSON file", () => {
  const saved = fc.constantFrom<(text: string) => Buffer>(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  );

  it("gives the value that was saved, in any encoding", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.jsonValue({ stringUnit: "binary" })), saved, async (value, save) => {
        const text = JSON.stringify(value, null, 1);
        expect(await parseJson(save(text), "f")).toEqual(JSON.parse(text));
      }),
    ));

  it("is read or refused, whatever its bytes", () => {
    const cut = fc.tuple(fc.json(), fc.nat(40), hostileText).map(([json, at, text]) => json.slice(0, at) + text);
    const bytes = fc.oneof(fc.uint8Array(), cut.map(Buffer.from));
    return fc.assert(fc.asyncProperty(bytes, (content) => readOrRefused(() => parseJson(content, "f"))));
  });

  it("of cookies keeps their values, and is never quoted when it is cut short", () =>
    fc.assert(
      fc.asyncProperty(anyText, saved, fc.integer({ min: 1, max: 30 }), async (text, save, lost) => {
        const state = { cookies: [{ name: "id", domain: "localhost", value: `q7${text}` }], origins: [] };
        const json = JSON.stringify(state);
        expect(parseStorageState(await decodeText(save(json), "f"))).toEqual(state);
        expect(() => parseStorageState(json.slice(0, -lost))).toThrow(/^it is not JSON$/);
      }),
    ));
});

it("a helper's messages come through however the stream is cut", () =>
  fc.assert(
    fc.asyncProperty(fc.array(anyText), fc.integer({ min: 1, max: 9 }), async (texts, size) => {
      const bytes = Buffer.from(texts.map((progress) => `${JSON.stringify({ progress })}\n`).join(""));
      const [stream, heard] = [new PassThrough(), []];
      receive(stream, ({ progress }) => heard.push(progress));
      for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
      await new Promise((ended) => stream.end().on("end", ended));
      expect(heard).toEqual(texts);
    }),
  ));

it("a chord keeps its modifiers and its key, the plus sign too", () => {
  const key = fc.constantFrom("+", "-", "a", "7", "é", "Tab", "F5");
  fc.assert(
    fc.property(fc.shuffledSubarray(["Alt", "Control", "Meta"]), key, (held, last) => {
      const chord = [...held, last].join("+");
      expect(parseChord(chord)).toMatchObject({ held, key: { key: last } });
      const modifiers = held.map((name) => name.toLowerCase().replace("control", "ctrl"));
      expect(parseDesktopChord({ keyNames: {} }, chord)).toEqual({ key: last.toLowerCase(), modifiers });
      expect([parseChord(`Hyper+${chord}`), parseDesktopChord({ keyNames: {} }, `Hyper+${chord}`)]).toEqual([
        undefined,
        undefined,
      ]);
    }),
  );
});

describe("Swift", () => {
  it("string literals hold any text", () => {
    const escaped = (text) =>
      text.replace(/["\\]/g, "\\$&").replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);
    const texts = hostileText.filter((text) => text.isWellFormed() && !text.includes("{{"));
    return fc.assert(
      fc.asyncProperty(texts, async (text) => {
        const { printed } = await runSwift(`print("<${escaped(text)}\\(1)>")`);
        expect(printed).toEqual([printable(`<${text}1>`)]);
      }),
    );
  });

  it("predicates join as in JavaScript, and compare any quoted text", () => {
    const comparison = fc.tuple(anyText, fc.boolean(), fc.boolean()).map(([text, equal, negated]) => {
      const quoted = (value) => `'${value.replace(/['\\]/g, "\\$&")}'`;
      const format = `${negated ? "NOT " : ""}${quoted(text)} == ${quoted(equal ? text : `${text}x`)}`;
      return { format, holds: equal !== negated };
    });
    const alternatives = fc.array(fc.array(comparison, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    return fc.assert(
      fc.asyncProperty(alternatives, async (any) => {
        const format = any.map((all) => all.map((one) => one.format).join(" && ")).join(" or ");
        expect(await parsePredicate(format, [])(async () => null)).toBe(
          any.some((all) => all.every((one) => one.holds)),
        );
      }),
    );
  });

  it("predicates are read or stop the test, whatever their words", () => {
    const words = fc.constantFrom(..."label == ( ) { } , %@ %K NOT AND MATCHES [c] '(' 1 ' constructor".split(" "));
    const property = fc.asyncProperty(joined(fc.oneof(words, words, hostileText), " "), async (format) => {
      const outcome = await (async () => parsePredicate(format, ["label"])(async () => "text"))().catch((stop) => stop);
      expect(typeof outcome === "boolean" || outcome instanceof StopTest).toBe(true);
    });
    return fc.assert(property, { numRuns: 1000 });
  });
});

describe("the scout", () => {
  it("makes a value that fits a field's pattern", () => {
    const atom = fc.constantFrom("[A-Z]", "\\d", "[a-f0-9]", "\\w", "\\.", "-", "x", "(ab|c)", "(?:\\d-)", "[^,]");
    const times = fc.constantFrom("", "?", "+", "*", "{2}", "{1,3}", "{2,}", "+?");
    const pattern = joined(fc.tuple(atom, times).map((parts) => parts.join("")));
    fc.assert(
      fc.property(pattern, (source) => void expect(sampleOf(source) ?? "").toMatch(new RegExp(`^(?:${source})$`))),
      { numRuns: 500 },
    );
    fc.assert(fc.property(hostileText, (source) => (sampleOf(source) ?? "").length <= 64));
  });

  it("takes addresses that differ in numbers and anchors for one page", () => {
    const page = (path, id, anchor) => patternOf(pageAddress(`http://localhost${path}/${id}?page=${id}#top${anchor}`));
    fc.assert(
      fc.property(fc.webPath(), fc.nat(), fc.nat(), anyText, (path, one, other, anchor) => {
        expect(page(path, one, anchor)).toBe(page(path, other, ""));
        expect(page(path, one, "")).not.toBe(page(`${path}/more`, one, ""));
      }),
    );
  });
});
