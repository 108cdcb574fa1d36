// A record that one press starts, such as a new document, is still listed after a reload.
import type { Action } from "../../../core/action.js";
import { quote } from "../../../core/text.js";
import { formsOn } from "../model/forms.js";
import { wasMade } from "../model/response.js";
import { mainList, titlesOf } from "../model/rows.js";
import { hasDialog, textOf } from "../model/texts.js";
import { wayBackOn } from "../moving.js";
import { failure, type Property } from "../property.js";
import { expectText, spanOf } from "../tester.js";

export const started: Property<{ press: Action; name: string }> = {
  name: "started",
  kind: "lost-data",
  pictureBefore: ["reload"],
  candidates: ({ transitions, verbs, hasServer }) =>
    (verbs.includes("reload") && !hasServer ? transitions : []).flatMap(({ from, before, after, outcome }) => {
      const name = outcome.element?.name ?? "";
      const opensEditor = !hasDialog(after) && wayBackOn(after) && formsOn(after).every(({ submit }) => !submit);
      if (!/^\W*(new|create)\b/i.test(name) || mainList(before).length === 0 || !opensEditor) return [];
      return {
        id: name,
        title: `${quote(name, 40)} and a reload`,
        screen: from,
        priority: 75,
        plan: { press: outcome.replay, name },
      };
    }),

  *steps(tester, { press }) {
    yield* tester.redo(press);
    const back = tester.wentThrough ? wayBackOn(tester.screen) : undefined;
    if (!back || !(yield* tester.press(back, "list"))) return false;
    yield* tester.do({ verb: "reload" }, "reload");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [listed, reloaded] = [spanOf(trace, "list"), spanOf(trace, "reload")];
    const old = titlesOf(mainList(trace.start));
    const rows = listed ? mainList(listed.after) : [];
    const added = rows.find(({ title }) => !old.includes(textOf(title)))?.title;
    if (!listed || !reloaded || !added || rows.length !== old.length + 1 || !wasMade(reloaded.outcome)) return [];
    if (String(titlesOf(mainList(reloaded.after))) !== String(old)) return [];
    return [
      failure("lost-data", reloaded, {
        key: "reload",
        summary: `What is made with ${quote(trace.plan.name)} is gone after a reload.`,
        measured: `${quote(textOf(added))} is listed once it is made, and the list is as it was afterwards`,
        expected: "the record is still there",
        contrast: { at: listed.at, nodes: [added] },
        assert: expectText(textOf(added)),
      }),
    ];
  },
};
