// A delete that fails is not shown as done.
import { quote } from "../../../core/text.js";
import { deletes } from "../../../heuristics/scenario-words.js";
import { answer } from "../lists/delete-row.js";
import { pageOf, pressInRow, type RowPlan, reachRow, rowCandidates, titleIn } from "../lists/row-controls.js";
import { wasMade } from "../model/response.js";
import { appeared, copiesOf, textOf } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { beforeThe, expectText, spanOf } from "../tester.js";
import { ANSWERS, failedIn, PATIENCE_SECONDS } from "./signs.js";

export const failedDelete: Property<RowPlan> = {
  name: "failed-delete",
  pictureBefore: ["delete"],
  kind: "silent-failure",
  candidates: (seen) =>
    (seen.fetches && seen.verbs.includes("network") ? rowCandidates(seen, "delete", deletes, 56) : []).map((it) => ({
      ...it,
      title: `${it.title}, with a request that fails`,
    })),

  *steps(tester, plan) {
    const title = yield* reachRow(tester, plan);
    if (!title) return false;
    yield* tester.do({ verb: "network", mode: "fail" });
    if (!(yield* pressInRow(tester, title, deletes, "delete"))) return true;
    yield* answer(tester, "confirm");
    const hasFailed = tester.last !== undefined && failedIn(tester.last).length > 0;
    if (hasFailed && copiesOf(tester.screen, title).length === 0)
      yield* tester.do({ verb: "pause", seconds: PATIENCE_SECONDS }, "wait");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [begun, confirmed, waited] = ["delete", "confirm", "wait"].map((label) => spanOf(trace, label));
    const [title, done] = [begun && titleIn(trace, begun.before), confirmed ?? begun];
    const requests = done ? failedIn(done) : [];
    const [request] = requests;
    if (!begun || !done || !waited || !title || !request || !wasMade(done.outcome)) return [];
    // A list that could not be loaded again is empty for that reason.
    if (requests.some(({ method }) => method === "GET") || failedIn(waited).length > 0) return [];
    const said = [done, waited].flatMap(({ after }) => appeared(begun.before, after).map(textOf));
    const isTold = said.some(
      (text) => /\p{L}{3}/u.test(text) && !/^(?!.*\b(not|n't|fail)).*\b(deleted|removed)\b/i.test(text),
    );
    if (isTold || copiesOf(waited.after, title).length > 0) return [];
    return [
      failure("silent-failure", waited, {
        key: `delete ${pageOf(begun.before)}`,
        summary: "A row is shown as deleted when the request to delete it fails.",
        measured: `${request.method} ${new URL(request.url).pathname} ${ANSWERS.fail}, and ${quote(title)} is gone with no word of that`,
        expected: "the row stays, with a message that it was not deleted",
        contrast: beforeThe(begun, copiesOf(begun.before, title)),
        assert: expectText(title),
      }),
    ];
  },
};
