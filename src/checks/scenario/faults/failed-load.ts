// A view whose data does not come says so. It does not spin for ever, or leave the page blank.
import type { Action } from "../../../core/action.js";
import { quote } from "../../../core/text.js";
import { patternOf } from "../../../snapshot/page/addresses.js";
import { busySign, responseTo, wasMade } from "../model/response.js";
import { headingOn, textOf } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { beforeThe, expectNoText, expectText, spanOf } from "../tester.js";
import { ANSWERS, EXPECT_MESSAGE, failedIn, isBlank, PATIENCE_SECONDS } from "./signs.js";

export const failedLoad: Property<{ press: Action; name: string; path: string }> = {
  name: "failed-load",
  pictureBefore: ["press"],
  kind: "silent-failure",
  candidates: ({ transitions, verbs }) =>
    (verbs.includes("network") ? transitions : []).flatMap(
      ({ from, outcome: { replay, element, events, verdict } }) => {
        const requests = events.filter((event) => event.type === "request");
        const isPlain = requests.every(({ method, resource }) => method === "GET" && resource !== "document");
        const request = requests.find(({ resource }) => /fetch|xhr/.test(resource));
        if (replay.verb !== "press" || verdict !== "changed" || !request || !isPlain) return [];
        const plan = { press: replay, name: element?.name ?? "", path: new URL(request.url).pathname };
        const title = `${quote(plan.name, 40)} with a request that fails`;
        return { id: patternOf(plan.path), title, screen: from, priority: 64, plan };
      },
    ),

  *steps(tester, { press, path }) {
    yield* tester.do({ verb: "network", mode: "fail", containing: path });
    const { before } = yield* tester.redo(press, "press");
    // Libraries try again after one, two and four seconds.
    for (const seconds of [PATIENCE_SECONDS, 2 * PATIENCE_SECONDS]) {
      if (!tester.wentThrough || !(busySign(before, tester.screen) || isBlank(tester.screen))) break;
      if (failedIn(yield* tester.do({ verb: "pause", seconds }, "wait")).length > 0) break;
    }
    return tester.wentThrough;
  },

  evaluate(trace) {
    const { name, path } = trace.plan;
    const [pressed, waited] = [spanOf(trace, "press"), spanOf(trace, "wait")];
    if (!pressed || !waited || !wasMade(pressed.outcome) || failedIn(pressed).length === 0) return [];
    const busy = busySign(pressed.before, waited.after);
    const isTold = responseTo({ ...waited, before: pressed.before }, trace.mark).complaint;
    if (failedIn(waited).length > 0 || isTold || !(busy || isBlank(waited.after))) return [];
    const heading = headingOn(pressed.before);
    const shows = busy ? "keeps loading for ever" : "leaves the page blank";
    return [
      failure("silent-failure", waited, {
        key: `load ${patternOf(path)}`,
        summary: `${quote(name)} ${shows} when its request fails.`,
        measured: `GET ${path} ${ANSWERS.fail}; ${3 * PATIENCE_SECONDS} s later the page shows no message, and has not tried again`,
        expected: "a message that it could not be loaded",
        nodes: busy ? [busy] : [],
        contrast: beforeThe(pressed),
        assert: busy?.name ? expectNoText(textOf(busy)) : !busy && heading ? expectText(heading.name) : EXPECT_MESSAGE,
      }),
    ];
  },
};
