import type { Survey, SurveyedText } from "../../core/paint-facts.js";
import { fold, quote } from "../../core/text.js";
import type { Suspect } from "../../gather/content/place.js";
import { RAW_PATTERNS } from "../../heuristics/raw-patterns.js";
import { quotedIn } from "../assertion.js";
import type { CheckContext, CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { RawText, ScreenFacts } from "../facts.js";
import { textPattern } from "../keys.js";

/** Words with which a text speaks of a token, before it and after it. */
const INTRODUCES =
  /(\b(use[sd]?|using|type|write|insert|returns?|returned|yields?|gives?|means?|called|like|such as|example|e\.g\.|becomes?|be|the|an?|or|not|is|are|was|about|of type|variables?|placeholders?|tags?|syntax|why|fix|fixed|fixing|handling|avoid)[:,]? |["'“‘`«])$/i;
const EXPLAINS =
  /^(["'”’`»]| (is|are|means|stands|values?|behaviou?r|hypothesis|pointer|checks?|errors?|or|vs\.?|when|if|will|would|to insert|in (java|type)script|tags?|placeholders?|variables?|syntax|entity)\b)/i;
/** "Your total is NaN" states a result, as "the result is undefined" does not. */
const STATES_A_RESULT = /^(\S+ ){1,4}(is|are) [$€£]?(NaN|Invalid Date|\[object|\{\{|\$\{)/;
/** A text with none of these can match no pattern, which spares nearly all of them the full search. */
const WORTH_A_LOOK =
  /[{%<&?_\u00c2-\u00f0\ufffd]|NaN|null|undefined|Inval|Infin|\[|\w[.:]\w|Error|Optional|Traceback|on line/;

function isDiscussed(token: string, sentence: string): boolean {
  const at = sentence.indexOf(token);
  if (at < 0) return false;
  const [before, after] = [sentence.slice(Math.max(0, at - 30), at), sentence.slice(at + token.length)];
  return EXPLAINS.test(after) || (INTRODUCES.test(before) && !STATES_A_RESULT.test(sentence));
}

/** The first sign of a program's insides in a text. */
export function rawTokenIn(text: string, sentence = text): Pick<RawText, "sort" | "token"> | undefined {
  if (!WORTH_A_LOOK.test(text)) return undefined;
  for (const { sort, pattern, discussed, holds } of RAW_PATTERNS) {
    const token = pattern.exec(text)?.[0];
    if (token && (holds?.(token, sentence) ?? true) && !(discussed && isDiscussed(token, sentence)))
      return { sort, token };
  }
  return undefined;
}

export function findRaw({ texts }: Survey): Suspect<RawText>[] {
  return texts.flatMap((text: SurveyedText) => {
    const found = !text.literal && rawTokenIn(text.name, text.sentence);
    // A field may rightly hold a template, a key or markup, and its placeholder may show how to write one.
    if (!found || (text.field === "value" && /^(template|key|markup)$/.test(found.sort))) return [];
    return [
      { subject: text, facts: { ...found, field: Boolean(text.field) }, likeness: `${text.shape} ${found.token}` },
    ];
  });
}

/** `typed` is what the run itself has entered. The app is right to show that as it came. */
function evaluate(facts: ScreenFacts, { typed }: CheckContext): CheckResult[] {
  const own = typed.map(fold);
  return facts.raw
    .filter(({ token }) => !own.some((value) => value.includes(fold(token))))
    .map((raw) => {
      const { element, shape, sort, token, field } = raw;
      const text = element.text || element.name;
      const from = Math.max(0, text.indexOf(token) - 30);
      const means = RAW_PATTERNS.find((pattern) => pattern.sort === sort)?.means;
      const lost = /^(object|error|number|date|value|template)$/.test(sort);
      const money = sort === "number" && /[$€£¥]|total|price|amount|balance/i.test(text);
      return failAt(facts, raw, lost ? 0.85 : 0.7, {
        severity: money ? "high" : "medium",
        summary: `${field ? "A field" : "The screen"} shows ${quote((from ? "…" : "") + text.slice(from), 80)}: ${means}.`,
        measured: `the text holds ${quote(token, 60)}`,
        expected: "words meant for people",
        key: `${shape} ${sort} ${/^(encoding|markup|fraction)$/.test(sort) ? "" : textPattern(token)}`,
      });
    });
}

export const rawText: ScreenCheck = {
  kind: "raw-text",
  sort: "screen",
  severity: "medium",
  means: "Text meant for a program is shown, such as NaN, undefined, a template's braces or a translation key.",
  appearance: "text",
  needs: ["texts"],
  evaluate,
  assert({ finding, one, literal }) {
    const token = quotedIn(finding.measured)[0]?.replace(/…$/, "");
    if (!one || !token) return undefined;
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
