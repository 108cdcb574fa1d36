// A count follows what was just done. One that a reload changes, and nothing else does, was out of date.
import type { Action } from "../../../core/action.js";
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { matchPress } from "../../../snapshot/match.js";
import { countsOn } from "../model/counts.js";
import { wasMade } from "../model/response.js";
import { mainList } from "../model/rows.js";
import { hasDialog, textOf } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { expectText, spanOf } from "../tester.js";
import { pageOf } from "./row-controls.js";

const MOST = 4;

/** The counts that are not a part of a row. */
function totalsOn(screen: Observation) {
  const inRows = new Set(mainList(screen).flatMap(({ nodes }) => nodes));
  return countsOn(screen).filter(({ node }) => !inRows.has(node));
}

const amountsOn = (screen: Observation): Map<string, number> =>
  new Map(countsOn(screen).map(({ key, amount }) => [key, amount]));

export const staleCount: Property<{ press: Action; name: string }> = {
  name: "stale-count",
  repeated: 0.7,
  pictureBefore: ["reload"],
  kind: "stale-view",
  candidates({ transitions, verbs }) {
    const presses = transitions.flatMap(({ from, before, after, outcome: { replay, verdict, element, events } }) => {
      const loads = events.some((event) => event.type === "navigation" || event.type === "held");
      if (replay.verb !== "press" || verdict !== "changed" || loads || hasDialog(before) || hasDialog(after)) return [];
      const [node] = matchPress(before, replay);
      const place = mainList(before)
        .map(({ nodes }) => (node ? nodes.filter(({ actionable }) => actionable).indexOf(node) : -1))
        .find((at) => at >= 0);
      if (
        !node ||
        node.href ||
        totalsOn(before).length === 0 ||
        (place === undefined && !/^(mark|add|clear)/i.test(node.name))
      )
        return [];
      const plan = { press: replay, name: element?.name ?? "" };
      return {
        id: `${pageOf(before).replace(/\d+/g, "")} ${place ?? node.name}`,
        title: `the counts after ${quote(plan.name, 40)}`,
        screen: from,
        plan,
      };
    });
    const distinct = presses.filter(({ id }, at) => presses.findIndex((other) => other.id === id) === at);
    return verbs.includes("reload")
      ? distinct.slice(0, MOST).map((press, at) => ({ ...press, priority: 58 - 10 * at }))
      : [];
  },

  *steps(tester, { press }) {
    const { before, after } = yield* tester.redo(press, "press");
    const [was, now] = [amountsOn(before), amountsOn(after)];
    if (![...was].some(([key, amount]) => now.get(key) === amount)) return tester.wentThrough;
    const reloaded = amountsOn((yield* tester.do({ verb: "reload" }, "reload")).after);
    if ([...now].some(([key, amount]) => (reloaded.get(key) ?? amount) !== amount))
      yield* tester.do({ verb: "reload" }, "again");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [pressed, reloaded, again] = ["press", "reload", "again"].map((label) => spanOf(trace, label));
    if (!pressed || !reloaded || !again || !wasMade(pressed.outcome) || pressed.before.url !== again.after.url)
      return [];
    const [was, later] = [amountsOn(pressed.before), amountsOn(again.after)];
    // The rows must be the ones that the press left, or the reload has simply brought another view.
    const rowsOn = (screen: Observation) =>
      mainList(screen)
        .map(({ nodes }) => nodes.map(textOf).join())
        .join();
    if (rowsOn(pressed.after) !== rowsOn(reloaded.after) || rowsOn(pressed.before) === rowsOn(pressed.after)) return [];
    return totalsOn(pressed.after).flatMap(({ key, amount, node }) => {
      const fresh = countsOn(reloaded.after).find((count) => count.key === key);
      if (!fresh || was.get(key) !== amount || fresh.amount === amount || later.get(key) !== fresh.amount) return [];
      return failure("stale-view", pressed, {
        key: `count ${key}`,
        summary: `The count ${quote(textOf(node))} does not change after ${quote(trace.plan.name, 60)} until the page is reloaded.`,
        measured: `it says ${amount} before and after the press, and ${fresh.amount} after a reload`,
        expected: `${fresh.amount} at once`,
        nodes: [node],
        contrast: { at: reloaded.at, nodes: [fresh.node] },
        assert: expectText(textOf(fresh.node)),
      });
    });
  },
};
