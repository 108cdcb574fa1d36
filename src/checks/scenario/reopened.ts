// A dialog shows what was just done in it. One that shows it only when it is opened again holds an old copy of its record.
import type { Action } from "../../core/action.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { quote } from "../../core/text.js";
import { changesByItself, saysFailure } from "../../heuristics/scenario-words.js";
import { matchPress } from "../../snapshot/match.js";
import { treeOf } from "../../snapshot/tree.js";
import { type FormPlan, fillAndSend } from "./forms/fill.js";
import { CREATE } from "./forms/known-forms.js";
import { pageOf } from "./lists/row-controls.js";
import { holdsText, wasMade } from "./model/response.js";
import { appeared, hasDialog, isAnnounced, isDialog, textOf, textsOn } from "./model/texts.js";
import { type Candidate, failure, type Property, type Seen, tracesOf } from "./property.js";
import { expectText, spanOf } from "./tester.js";

type DialogAction = { press: Action } | { fill: FormPlan };
type ReopenPlan = DialogAction & { opener: Action; name: string };

const dialogTexts = (screen: Observation): UiNode[] =>
  textsOn(screen).filter(
    (node) =>
      node.visibility !== "blocked" &&
      treeOf(screen).ancestors(node).some(isDialog) &&
      !isAnnounced(screen, node) &&
      !changesByItself(textOf(node)),
  );

const wordsOf = (screen: Observation): string => dialogTexts(screen).map(textOf).join("\n");

const looksTheSame = (before: Observation, after: Observation): boolean =>
  hasDialog(after) && wordsOf(before) !== "" && wordsOf(before) === wordsOf(after);

/** The page behind the dialog has changed, or a message that is no refusal has come. */
function isTaken(before: Observation, after: Observation): boolean {
  const added = appeared(before, after);
  return added.length > 0 && !added.some((node) => isAnnounced(after, node) && saysFailure(textOf(node)));
}

/** It begins before the press that brought up the dialog of this screen. */
function candidateFor(
  { transitions }: Seen,
  screen: string,
  name: string,
  action: DialogAction,
): Candidate<ReopenPlan> | [] {
  const opening = transitions.find(({ to, before }) => to === screen && !hasDialog(before));
  if (opening?.outcome.replay.verb !== "press") return [];
  return {
    id: `${pageOf(opening.before)} ${name}`,
    title: `a dialog opened again after ${quote(name, 40)}`,
    screen: opening.from,
    priority: 85,
    plan: { ...action, name, opener: opening.outcome.replay },
  };
}

export const reopened: Property<ReopenPlan> = {
  name: "reopened",
  kind: "stale-view",
  repeated: 0.6,
  pictureBefore: ["close"],
  candidates: (seen) => [
    ...tracesOf<FormPlan>(seen, CREATE).flatMap(({ screen, trace }) => {
      const sent = spanOf(trace, "send");
      const { form, name } = trace.plan;
      const isQuiet = sent && looksTheSame(trace.start, sent.after) && !holdsText(sent.after, trace.mark);
      return isQuiet ? candidateFor(seen, screen, name, { fill: { form, name } }) : [];
    }),
    ...seen.transitions.flatMap(({ from, before, after, outcome: { replay, element } }) =>
      replay.verb === "press" && looksTheSame(before, after) && isTaken(before, after)
        ? candidateFor(seen, from, element?.name ?? "", { press: replay })
        : [],
    ),
  ],

  *steps(tester, plan) {
    // Its words may change with its record, so it is pressed again by its handle.
    const [opener] = matchPress(tester.screen, plan.opener);
    if (!opener || !(yield* tester.press(opener, "open"))) return false;
    const opened = tester.screen;
    if ("fill" in plan) yield* fillAndSend(tester, plan.fill);
    else yield* tester.redo(plan.press, "send");
    if (!tester.wentThrough) return false;
    if (!looksTheSame(opened, tester.screen)) return true;
    // A second opening shows whether the dialog differs each time anyway.
    for (const label of ["again", "once more"]) {
      yield* tester.do({ verb: "key", keys: "Escape" }, `close ${label}`);
      if (hasDialog(tester.screen) || !(yield* tester.press(opener, label))) return false;
      if (looksTheSame(opened, tester.screen)) break;
    }
    return true;
  },

  evaluate(trace) {
    const [opened, sent, again, last] = ["open", "send", "again", "once more"].map((label) => spanOf(trace, label));
    if (!opened || !sent || !again || !last || !wasMade(sent.outcome)) return [];
    if (!looksTheSame(opened.after, sent.after) || !looksTheSame(again.after, last.after)) return [];
    const [old, now] = [dialogTexts(sent.after).map(textOf), dialogTexts(again.after)];
    const news = now.filter((node) => !old.includes(textOf(node)));
    const shown = news.find((node) => textOf(node).includes(trace.mark)) ?? news[0];
    // With most of its texts new, it is the dialog of another record.
    if (!shown || textOf(now[0] ?? shown) !== old[0] || news.length > old.length) return [];
    return [
      failure("stale-view", sent, {
        key: `reopened ${pageOf(trace.start)}`,
        summary: `A dialog does not show what ${quote(trace.plan.name, 60)} did until it is opened again.`,
        measured: `it is unchanged after the press, and shows ${quote(textOf(shown))} when it is closed and opened`,
        expected: "the open dialog shows the change",
        contrast: { at: again.at, nodes: news },
        assert: expectText(textOf(shown)),
      }),
    ];
  },
};
