// Fields that take effect as they are typed, with no button to refuse them, do not take an end before its start.
import { quote } from "../../../core/text.js";
import { type Field, formsOn, rangesIn } from "../model/forms.js";
import { wasMade } from "../model/response.js";
import { appeared, isControl, textOf } from "../model/texts.js";
import { namesMonth } from "../model/values.js";
import { failure, type Property } from "../property.js";
import { expectNoText, spanOf } from "../tester.js";
import { reversed } from "./bad-values.js";

interface RangePlan {
  keys: [string, string];
}

const pairsOn = (screen: Parameters<typeof formsOn>[0]): [Field, Field][] =>
  formsOn(screen)
    .filter(({ submit }) => !submit?.submits)
    .flatMap(rangesIn)
    .filter(([{ node }]) => node.inputType === "date" || node.inputType === "month");

const pairOn = (screen: Parameters<typeof formsOn>[0], { keys }: RangePlan) =>
  pairsOn(screen).find(([start, end]) => start.key === keys[0] && end.key === keys[1]);

export const liveRange: Property<RangePlan> = {
  name: "live-range",
  kind: "accepts-invalid",
  candidates: ({ screens, isGuarded }) =>
    (isGuarded ? screens : []).flatMap(({ id, observation }) =>
      pairsOn(observation).map((pair) => ({
        id: `${pair[0].label} ${pair[1].label}`,
        title: `${reversed(pair).what}, as it is typed`,
        screen: id,
        priority: 68,
        plan: { keys: [pair[0].key, pair[1].key] },
      })),
    ),

  *steps(tester, plan) {
    for (const side of [0, 1]) {
      const pair = pairOn(tester.screen, plan);
      const field = pair?.[side];
      if (!pair || !field || !(yield* tester.set(field.node, reversed(pair).values[field.key] ?? "", "type")))
        return false;
    }
    // Many fields are checked only when they are left.
    yield* tester.do({ verb: "key", keys: "Tab", times: 4 }, "type");
    return true;
  },

  evaluate(trace) {
    const typed = spanOf(trace, "type");
    const pair = typed && wasMade(typed.outcome) ? pairOn(typed.after, trace.plan) : undefined;
    const [from, to] = pair?.map(({ node }) => node.value) ?? [];
    if (!typed || !pair || !from || !to || to >= from || pair.some(({ node }) => node.invalid)) return [];
    const added = appeared(typed.before, typed.after).filter(
      (node) => /\p{L}/u.test(textOf(node)) || /\d{4}/.test(textOf(node)),
    );
    // Any other new text may be the objection.
    const isPeriod = (text: string) => namesMonth(text, from) && namesMonth(text, to);
    const findsNothing = (text: string) => /^(no|nothing)\b/i.test(text) && !/date|range|before|after/i.test(text);
    const shown = added.find((node) => isPeriod(textOf(node)) || findsNothing(textOf(node)));
    if (!shown || added.some((node) => node !== shown && !isControl(node) && !isPeriod(textOf(node)))) return [];
    return [
      failure("accepts-invalid", typed, {
        key: `live ${pair[0].label} ${pair[1].label}`,
        severity: isPeriod(textOf(shown)) ? "medium" : "low",
        summary: `The page accepts ${reversed(pair).what}, and ${isPeriod(textOf(shown)) ? "shows it as a period" : "only finds nothing"}.`,
        measured: `with ${from} and ${to} it shows ${quote(textOf(shown))}, and no message`,
        expected: "a message that the end lies before the start",
        nodes: [shown, ...pair.map(({ node }) => node)],
        assert: expectNoText(textOf(shown)),
      }),
    ];
  },
};
