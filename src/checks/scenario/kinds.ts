// The kinds of finding that properties give, each as a scenario check of the registry.
import { groupBy } from "../../core/group-by.js";
import { quotedIn } from "../assertion.js";
import type { CheckRecord } from "../check.js";
import { failedDelete } from "./faults/failed-delete.js";
import { failedLoad } from "./faults/failed-load.js";
import { failedSave } from "./faults/failed-save.js";
import { translated } from "./faults/translated.js";
import { badInput } from "./forms/bad-input.js";
import { create } from "./forms/create.js";
import { doublePress, sameName } from "./forms/duplicates.js";
import { enterKey } from "./forms/enter-key.js";
import { keptChange } from "./forms/kept.js";
import { liveRange } from "./forms/live-range.js";
import { madeUpLogin } from "./forms/made-up-login.js";
import { keptSetting } from "./forms/setting.js";
import { started } from "./forms/started.js";
import { dates, oddText } from "./forms/unaltered.js";
import { history } from "./history.js";
import { deleteRow } from "./lists/delete-row.js";
import { editRow } from "./lists/edit-row.js";
import { filterList } from "./lists/filter.js";
import { filterButtons } from "./lists/filter-buttons.js";
import { pages } from "./lists/pages.js";
import { searchList } from "./lists/search.js";
import { sortByPrice, sortColumn } from "./lists/sort.js";
import { staleCount } from "./lists/stale-count.js";
import { totals } from "./lists/tallies.js";
import { type Candidate, incomplete, type Property, type Seen } from "./property.js";
import { reopened } from "./reopened.js";
import type { ScenarioCheck, WalkedGraph } from "./scenario.js";
import { Tester } from "./tester.js";

const PROPERTIES: readonly Property<object>[] = [
  ...[create, started, keptChange, keptSetting, badInput, liveRange, dates, oddText, doublePress, sameName, enterKey],
  madeUpLogin,
  ...[deleteRow, editRow, sortColumn, sortByPrice, searchList, filterList, filterButtons, pages, totals, staleCount],
  ...[history, reopened, failedSave, failedDelete, failedLoad, translated],
];

interface PropertyPlan {
  property: string;
}

function propertyOf({ property }: PropertyPlan): Property<object> {
  const found = PROPERTIES.find(({ name }) => name === property);
  if (!found) throw new Error(`there is no property ${property}`);
  return found;
}

function seenIn({ screens, transitions, traces, capabilities }: WalkedGraph): Seen {
  const events = transitions.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.action.verb === "press" ? step.events : [])),
  );
  return {
    screens: [...screens].map(([id, observation]) => ({ id, observation })),
    transitions: transitions.flatMap(({ from, to, steps }) => {
      const [before, after, outcome] = [screens.get(from), screens.get(to), steps.at(-1)];
      return before && after && outcome ? { from, to, before, after, outcome } : [];
    }),
    traces,
    verbs: capabilities.verbs,
    isPhone: capabilities.surface === "mobile",
    isGuarded: capabilities.intercepts === true,
    hasServer: events.some((event) => event.type === "request" && /^(document|fetch|xhr)$/.test(event.resource)),
    fetches: events.some((event) => "resource" in event && /^(fetch|xhr)$/.test(event.resource ?? "")),
  };
}

/** An app is mostly written in one way throughout, so each further try of one property is worth this much of the last. */
const REPEATED = 0.85;

/** The likeliest of each id, in that order. */
const distinct = (candidates: Candidate<object>[]): Candidate<object>[] =>
  groupBy(
    candidates.toSorted((a, b) => b.priority - a.priority),
    ({ id }) => id,
  ).flatMap((same) => same.slice(0, 1));

const scenarioCheck = (record: CheckRecord): ScenarioCheck<PropertyPlan> => ({
  ...record,
  sort: "scenario",
  candidates: (graph) =>
    PROPERTIES.filter(({ kind }) => kind === record.kind).flatMap(
      ({ name: property, leads, hasOneCause, repeated = REPEATED, candidates }) =>
        distinct(candidates(seenIn(graph))).map(({ id, title, screen, priority, plan }, place) => ({
          ...{ id: `${property} ${id}`, name: title, screen, leads, cause: hasOneCause ? property : undefined },
          ...{ priority: (priority / 100) * repeated ** place, fresh: true, plan: { ...plan, property } },
        })),
    ),
  steps({ plan, start, mark }) {
    const { steps, pictureBefore } = propertyOf(plan);
    return steps(new Tester(start, mark, pictureBefore), plan);
  },
  evaluate(trace) {
    const results = propertyOf(trace.plan).evaluate(trace);
    if (!trace.unfinished || results.length > 0) return results;
    return [incomplete(record.kind, "some scenarios did not come far enough to be judged")];
  },
});

const DRAFT = { name: "draft", means: "The row is a part of a form that has yet to be saved." };

export const PROPERTY_CHECKS: readonly ScenarioCheck[] = [
  scenarioCheck({
    kind: "accepts-invalid",
    severity: "medium",
    means: "A value that the field's own type, label or neighbours rule out is saved or acted on.",
    exemptions: [
      { name: "default-name", means: 'The app gives a record with no name one of its own, such as "Untitled".' },
      DRAFT,
      { name: "demo-login", means: "The login page says that it is a demo, or that any account will do." },
    ],
  }),
  scenarioCheck({
    kind: "duplicate-record",
    severity: "medium",
    means: "One intent makes two records, or two cannot be told apart.",
  }),
  scenarioCheck({
    kind: "silent-failure",
    severity: "medium",
    means: "A refused or failed action shows no message, or shows success.",
    exemptions: [{ name: "kept-locally", means: "The request failed, and the app has kept the record by itself." }],
  }),
  scenarioCheck({
    kind: "lost-data",
    severity: "high",
    means: "What was saved or typed is gone after a reload, a move or a refusal.",
    exemptions: [DRAFT],
  }),
  scenarioCheck({
    kind: "lost-state",
    severity: "medium",
    means: "Back, Forward, a pager or the address loses or ignores the view, filter or scroll position.",
    // A lost scroll position has no step that asserts it.
    assert: ({ finding, literal }) => ({
      last: [`await expect(page.getByText(${literal(quotedIn(finding.expected)[0] ?? "")}).first()).toBeInViewport();`],
    }),
  }),
  scenarioCheck({
    kind: "stale-view",
    severity: "medium",
    means: "A list, count or dialog disagrees with what was just done, or with itself when opened again.",
  }),
  scenarioCheck({
    kind: "wrong-results",
    severity: "medium",
    means: "Search, filter, sort, pages, counts or totals contradict the rows.",
  }),
  scenarioCheck({
    kind: "wrong-effect",
    severity: "medium",
    means: "Cancel saves, another row is hit, or a value comes back altered.",
  }),
  scenarioCheck({
    kind: "unconfirmed-delete",
    severity: "medium",
    means: "One press destroys a record, with no question and no undo.",
    exemptions: [DRAFT, { name: "short-record", means: "The row is a line or two, such as a to-do or a tag." }],
  }),
];
