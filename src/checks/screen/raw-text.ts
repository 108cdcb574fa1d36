import { intersect } from "../../core/geometry.js";
import { marksIn } from "../../core/mark.js";
import { escapeRegExp, fold, quote } from "../../core/text.js";
import {
  EXPLAINS,
  INTRODUCES,
  MONEY,
  RAW_PATTERNS,
  type RawPattern,
  STATES_A_RESULT,
  WORTH_A_LOOK,
} from "../../heuristics/raw-patterns.js";
import { quotedIn } from "../assertion.js";
import {
  type CheckContext,
  type CheckResult,
  type Exemption,
  exemptionOf,
  failUnless,
  type ScreenCheck,
} from "../check.js";
import { type ElementFact, recordOf, type ScreenFacts, type TextFact } from "../facts.js";
import { textPattern } from "../keys.js";

interface RawToken extends Pick<RawPattern, "sort" | "means"> {
  token: string;
  discussed: boolean;
}

const IN_NAME = "its accessible name holds";

const EXEMPTIONS: Exemption<[RawToken, TextFact, CheckContext]>[] = [
  { name: "code-sample", means: "It is in a code sample or an editor.", applies: (_, text) => text.literal },
  { name: "discussed", means: "The sentence speaks of the token.", applies: ({ discussed }) => discussed },
  {
    name: "field-value",
    means: "A field may rightly hold a template, a key or markup.",
    applies: ({ sort }, { field }) => field === "value" && /^(template|key|markup)$/.test(sort),
  },
  {
    name: "typed",
    means: "The run typed it itself.",
    applies: ({ token }, _, { typed }) =>
      marksIn(token).length > 0 || typed.some((value) => fold(value).includes(fold(token))),
  },
];

function isDiscussed(token: string, sentence: string): boolean {
  const at = sentence.indexOf(token);
  if (at < 0) return false;
  const [before, after] = [sentence.slice(Math.max(0, at - 30), at), sentence.slice(at + token.length)];
  return EXPLAINS.test(after) || (INTRODUCES.test(before) && !STATES_A_RESULT.test(sentence));
}

/** The first sign of a program's insides in a text, preferring one that its sentence does not speak of. */
function rawTokenIn({ name, sentence = name }: TextFact): RawToken | undefined {
  if (!WORTH_A_LOOK.test(name)) return undefined;
  const found = RAW_PATTERNS.flatMap(({ sort, means, pattern, discussed = false, holds }) => {
    const token = pattern.exec(name)?.[0];
    if (!token || holds?.(token, sentence) === false) return [];
    return { sort, means, token, discussed: discussed && isDiscussed(token, sentence) };
  });
  return found.find(({ discussed }) => !discussed) ?? found[0];
}

const keyOf = ({ shape }: ElementFact, { sort, token }: RawToken): string =>
  `${shape} ${sort} ${/^(encoding|markup|fraction)$/.test(sort) ? "" : textPattern(token)}`;

function judgeText(text: TextFact, context: CheckContext): CheckResult[] {
  const raw = rawTokenIn(text);
  if (!raw) return [];
  const { sort, token, means } = raw;
  const record = recordOf(text);
  const shown = record.text || record.name;
  const from = Math.max(0, shown.indexOf(token) - 30);
  return [
    failUnless(exemptionOf(EXEMPTIONS, raw, text, context), {
      element: text,
      severity: sort === "number" && MONEY.test(shown) ? "high" : "medium",
      summary: `${text.field ? "A field" : "The screen"} shows ${quote((from ? "…" : "") + shown.slice(from), 80)}: ${means}.`,
      measured: `the text holds ${quote(token, 60)}`,
      expected: "words meant for people",
      key: keyOf(text, raw),
      harm: /^(object|error|number|date|value|template)$/.test(sort) ? 0.85 : 0.7,
    }),
  ];
}

/** A name that only a screen reader or a tooltip gives. What the screen shows as well is judged there. */
function judgeName(element: ElementFact, { texts, controls }: ScreenFacts, context: CheckContext): CheckResult[] {
  const raw = rawTokenIn(element);
  if (!raw || texts.some(({ name }) => name.includes(raw.token))) return [];
  // A link takes its name from the button in it, which comes later.
  const later = controls.slice(controls.indexOf(element) + 1 || controls.length);
  if (later.some(({ name, box }) => name === element.name && intersect(box, element.box))) return [];
  return [
    failUnless(exemptionOf(EXEMPTIONS, raw, element, context), {
      element,
      summary: `The ${element.role === "img" ? "image" : element.role} is named ${quote(element.name, 80)}: ${raw.means}.`,
      measured: `${IN_NAME} ${quote(raw.token, 60)}`,
      expected: "words meant for people",
      key: `name ${keyOf(element, raw)}`,
      harm: 0.4,
    }),
  ];
}

function evaluate(screen: ScreenFacts, context: CheckContext): CheckResult[] {
  const named = screen.failuresOnly ? [] : [...screen.controls.filter(({ unseen }) => !unseen), ...screen.images];
  return [
    ...screen.texts.flatMap((text) => judgeText(text, context)),
    ...named.flatMap((element) => judgeName(element, screen, context)),
  ];
}

export const rawText: ScreenCheck = {
  kind: "raw-text",
  sort: "screen",
  severity: "medium",
  means: "Text meant for a program is shown, such as NaN, undefined, a template's braces or a translation key.",
  appearance: "text",
  needs: ["texts"],
  exemptions: EXEMPTIONS,
  evaluate,
  assert({ finding, one, literal }) {
    const token = quotedIn(finding.measured)[0]?.replace(/…$/, "");
    if (!one || !token) return undefined;
    if (finding.measured?.startsWith(IN_NAME)) {
      const pattern = `new RegExp(${literal(escapeRegExp(token))})`;
      return {
        last: [`await expect(${one}).toBeAttached();`, `await expect(${one}).not.toHaveAccessibleName(${pattern});`],
      };
    }
    if (/^(textbox|searchbox|combobox|spinbutton)$/.test(finding.elements[0]?.role ?? "")) {
      const shown = "(field) => field.value || field.placeholder";
      return { last: [`await expect.poll(async () => ${one}.evaluate(${shown})).not.toContain(${literal(token)});`] };
    }
    return {
      last: [
        `await expect(${one}).toContainText(/\\S/);`,
        `await expect(${one}).not.toContainText(${literal(token)});`,
      ],
    };
  },
};
