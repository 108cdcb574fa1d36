// A page goes on working once the browser has translated it. A framework that holds on to its text nodes may not.
import type { Action } from "../../../core/action.js";
import { quote } from "../../../core/text.js";
import { goesOn } from "../../../heuristics/scenario-words.js";
import { type FormPlan, fillAndSend } from "../forms/fill.js";
import { knownForms } from "../forms/known-forms.js";
import { pageOf } from "../lists/row-controls.js";
import { appeared, isAnnounced, shareKept, textOf, textsOn } from "../model/texts.js";
import { failure, type Property, type Seen } from "../property.js";
import { expectText } from "../tester.js";

/** What the DOM throws at a script whose text node has been taken away. */
const LOST_NODE = /removeChild|insertBefore|NotFoundError/;
const MOST_PRESSES = 5;
/** With less than this share of its texts left, a page is gone. */
const LEFT = 0.2;

type TranslatedPlan = { presses: Action[] } | FormPlan;

/** Presses of the walk that followed each other and sent nothing, up to one that took a text off the page. */
function pressesThatRemoveText({ transitions }: Seen) {
  const isLocal = ({ outcome: { replay, verdict, events } }: Seen["transitions"][number]) =>
    replay.verb === "press" && verdict === "changed" && events.length === 0;
  return transitions.flatMap((first, at) => {
    const run = transitions.slice(at, at + MOST_PRESSES);
    const end = run.findIndex((it, place) => !isLocal(it) || (place > 0 && it.from !== run[place - 1]?.to));
    const presses = end < 0 ? run : run.slice(0, end);
    const worth = presses.filter(({ before, after }) => appeared(after, before).length > 0).length;
    if (worth === 0) return [];
    const plan = { presses: presses.map(({ outcome }) => outcome.replay) };
    const title = `${quote(first.outcome.element?.name ?? "", 40)} on a translated page`;
    return { id: pageOf(first.before), title, screen: first.from, priority: 36 + 4 * worth, plan };
  });
}

export const translated: Property<TranslatedPlan> = {
  name: "translated",
  repeated: 0.7,
  hasOneCause: true,
  pictureBefore: ["translate"],
  kind: "wrong-effect",
  candidates(seen) {
    if (!seen.verbs.includes("translate")) return [];
    const forms = knownForms(seen).flatMap(({ form, response, fetches, candidate }) => {
      const priority = goesOn(form.name) || form.fields.some(({ takes }) => /menu|calendar/.test(takes)) ? 80 : 55;
      // A form that loads a page leaves the translated one behind.
      return response.wrote && !fetches ? [] : candidate("on a translated page", priority, {});
    });
    return [...forms, ...pressesThatRemoveText(seen)];
  },

  *steps(tester, plan) {
    yield* tester.do({ verb: "translate" }, "translate");
    if (!tester.wentThrough) return true;
    if ("form" in plan) yield* fillAndSend(tester, plan);
    else for (const press of plan.presses) if (tester.wentThrough) yield* tester.redo(press, "press");
    return true;
  },

  evaluate({ start, steps }) {
    const errorIn = ({ outcome, late }: (typeof steps)[number]) =>
      [...outcome.events, ...late]
        .flatMap((event) => (event.type === "page-error" ? event.message : event.type === "log" ? event.text : []))
        .find((text) => LOST_NODE.test(text));
    const at = steps.findIndex(errorIn);
    const [step, before] = [steps[at], steps[at - 1]?.screen];
    if (!step || !before || shareKept(textsOn(before), step.screen) > LEFT) return [];
    const lasting = textsOn(start).find(
      (node) => /\p{L}{3}/u.test(textOf(node)) && !isAnnounced(start, node) && shareKept([node], step.screen) === 0,
    );
    const error = /Failed to execute '\w+'/.exec(errorIn(step) ?? "")?.[0] ?? "NotFoundError";
    return [
      failure(
        "page-error",
        { at },
        {
          key: "translated",
          summary: `Once the browser has translated the page, ${step.outcome.element?.name ? quote(step.outcome.element.name, 60) : "the next step"} crashes it with ${quote(error)}.`,
          measured: "the step works on the page as it is; on the translated page it throws, and the content is gone",
          expected:
            'the page goes on working: text that comes and goes has an element of its own, or is marked translate="no"',
          contrast: { at: -1, nodes: [] },
          assert: lasting && expectText(textOf(lasting)),
        },
      ),
    ];
  },
};
