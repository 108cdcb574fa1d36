// A change that is saved is still there after moving away, and after a reload.
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { FIELD_WORDS, onlyShows, savesChanges } from "../../../heuristics/scenario-words.js";
import { type Field, type Form, formsOn, isPrefilled, sameForm, textFields } from "../model/forms.js";
import { loadedPage, responseTo, wasMade } from "../model/response.js";
import { showing } from "../model/texts.js";
import { leaveAndReturn, mayReload, pathOf } from "../moving.js";
import { type Candidate, failure, type Property, type Seen } from "../property.js";
import { byText, spanOf } from "../tester.js";
import { enteredIn, type FormPlan, fillAndSend, MARK, type Values } from "./fill.js";
import { KEPT_CHANGE } from "./known-forms.js";

export type EditPlan = FormPlan & { values?: Values };

/** Another good value for a field that holds one. */
function changeFor({ node, takes, label }: Field): string | undefined {
  if (FIELD_WORDS.either(label)) return undefined;
  if (takes === "text")
    return node.inputType === "email" ? `${MARK}@example.com` : FIELD_WORDS.phone(label) ? undefined : MARK;
  if (node.inputType === "time") return node.value?.replace(/:\d\d/, (minutes) => (minutes === ":15" ? ":45" : ":15"));
  return node.inputType === "number" && !node.rules?.max ? String(Number(node.value) + 1) : undefined;
}

function changeTo(form: Form): Values | undefined {
  const fields = isPrefilled(form) ? textFields(form) : textFields(form).length > 0 ? [] : form.fields;
  const field = fields.find((one) => one.node.value && changeFor(one));
  return field && { [field.key]: changeFor(field) ?? "" };
}

/** The forms that hold a stored record, each with a new value for one field. */
export function editCandidates({ screens, isGuarded }: Seen, what: string, priority: number): Candidate<EditPlan>[] {
  // A form that was seen empty holds what the walk has typed.
  const empty = screens.flatMap(({ observation }) => formsOn(observation).filter((form) => !changeTo(form)));
  return (isGuarded ? screens : []).flatMap(({ id, observation }) =>
    formsOn(observation).flatMap((form) => {
      const values = empty.some(({ key }) => key === form.key) ? undefined : changeTo(form);
      if (!values || !form.submit || onlyShows(form.name) || form.fields.some(({ node }) => node.secure)) return [];
      const plan = { form: form.key, name: form.name, values };
      return {
        id: `${form.name} ${pathOf(observation)} ${what}`,
        title: `the form ${quote(form.name)} ${what}`,
        screen: id,
        priority,
        plan,
      };
    }),
  );
}

export const keptChange: Property<EditPlan> = {
  name: KEPT_CHANGE,
  kind: "lost-data",
  leads: true,
  pictureBefore: ["leave", "reload"],
  candidates: (seen) =>
    editCandidates(seen, "with a change", seen.hasServer ? 25 : 75).filter(({ plan }) => savesChanges(plan.name)),

  *steps(tester, plan) {
    const sent = (yield* fillAndSend(tester, plan, { values: plan.values })) ? tester.last : undefined;
    if (!sent || responseTo(sent, tester.mark).result !== "accepted") return false;
    if (!mayReload(sent)) return true;
    if (!loadedPage(sent)) yield* leaveAndReturn(tester);
    yield* tester.do({ verb: "reload" }, "reload");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const { plan, mark, start } = trace;
    const fieldOn = (screen: Observation) =>
      sameForm(screen, { key: plan.form })?.fields.find(({ key }) => key in (plan.values ?? {}));
    const [sent, old] = [spanOf(trace, "send"), fieldOn(start)];
    const value = old && enteredIn(trace).get(old.key);
    if (!sent || !old || !value) return [];
    const { wrote, success, records } = responseTo(sent, mark);
    const isOld = (screen: Observation) =>
      fieldOn(screen)
        ? fieldOn(screen)?.node.value === old.node.value
        : records.length > 0 && showing(screen, mark).length === 0 && showing(screen, old.node.value ?? "").length > 0;
    const lost = [spanOf(trace, "return"), spanOf(trace, "reload")].find(
      (span) => span && wasMade(span.outcome) && span.after.url === sent.after.url && isOld(span.after),
    );
    // A new address is often taken only once its owner has confirmed it.
    if (!lost || (wrote && old.node.value?.includes("@"))) return [];
    const [how, field] = [loadedPage(lost) ? "reload" : "move", fieldOn(lost.after)];
    return [
      failure("lost-data", lost, {
        // An app that sends nothing and keeps nothing over a reload has one fault, however many forms show it.
        key: wrote || how === "move" ? `${how} ${plan.form}` : how,
        summary: `A change to ${quote(old.label)} that ${quote(plan.name)} saves is gone after ${how === "move" ? "a visit to another page" : "a reload"}.`,
        measured: `it was saved as ${quote(value)}, and is ${quote(old.node.value ?? "")} again`,
        expected: "the change is still there",
        nodes: field ? [field.node] : showing(lost.after, old.node.value ?? "").slice(0, 1),
        contrast: { at: sent.at, nodes: [fieldOn(sent.after)?.node ?? records[0] ?? [], success ?? []].flat() },
        assert: field
          ? { verb: "expect", target: `field:${byText(old.label)}`, state: "text", text: value }
          : { verb: "expect", target: byText(mark), state: "visible" },
      }),
    ];
  },
};
