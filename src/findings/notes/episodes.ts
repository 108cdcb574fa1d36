// What was done before a note, in the pieces that can be left out of its steps.
//
// A replay alone cannot tell which steps a note needs. "Oslo is in the list" fails just the same if Oslo is never saved,
// and would then go on failing after the fix. So whatever may be the cause is kept, and only the rest is put to the test.
import { type Action, isAssertion, onlyLooks } from "../../core/action.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import { stringsIn, variablesIn } from "../../core/template.js";
import { stemsIn } from "../../heuristics/spec-words.js";
import type { WalkStep } from "../../run/graph/walks.js";

/** A press with the filling in before it and the answer after it. */
export interface Episode {
  steps: Action[];
  /** It may be the cause, so it is never left out. */
  kept: boolean;
  /** It sent a writing request, and so may a replay of it. */
  writes: boolean;
  signsIn: boolean;
}

const FIELD = /^(textbox|searchbox|spinbutton|checkbox|radio|combobox|listbox|option|slider)$/;
const ONLY_MOVES = /^(open|back|forward|reload|scroll|reveal|swipe|hover)$/;
const CONFIRMS = /^\+ (e\d+ )?alertdialog\b/;

const fillsIn = ({ action, element }: Outcome): boolean =>
  /^(set|type|upload)$/.test(action.verb) ||
  (action.verb === "key" ? !/Enter|Escape/.test(action.keys) : FIELD.test(element?.role ?? ""));

const asks = ({ events, diff }: Outcome): boolean =>
  events.some(({ type }) => type === "dialog") || Boolean(diff?.lines.some((line) => CONFIRMS.test(line)));

const wrote = ({ events }: Outcome): boolean =>
  events.some((event) => event.type === "request" && !/^(GET|HEAD|OPTIONS)$/.test(event.method));

const moves = (outcome: Outcome): boolean =>
  onlyLooks(outcome.action) ||
  ONLY_MOVES.test(outcome.action.verb) ||
  (/^(link|tab)$/.test(outcome.element?.role ?? "") && outcome.verdict === "changed" && !wrote(outcome));

/** The step as a replay makes it. Input that changed nothing counts, as that may be the very defect. */
function madeStep({ outcome, via }: WalkStep): Action[] {
  const { replay, verdict } = outcome;
  if (onlyLooks(replay)) return succeeded(verdict) && !isAssertion(replay) ? [replay] : [];
  if (!succeeded(verdict) && !/^(no_effect|unverified|failed)$/.test(verdict)) return [];
  return via ?? [replay.verb === "expect-form" ? { verb: "press", target: replay.target } : replay];
}

function grouped(steps: readonly WalkStep[]): WalkStep[][] {
  const groups: WalkStep[][] = [];
  for (const step of steps) {
    const previous = groups.at(-1)?.at(-1)?.outcome;
    const { action } = step.outcome;
    const goesOn = previous && (fillsIn(previous) || asks(previous)) && !moves(step.outcome);
    if (previous && (goesOn || /^(wait|gone|pause)$/.test(action.verb))) groups.at(-1)?.push(step);
    else groups.push([step]);
  }
  return groups;
}

/** What a step entered, and the names of its element and of the row that it is in. */
function wordsOf({ outcome: { replay, element } }: WalkStep): string[] {
  const target = "target" in replay && typeof replay.target === "object" ? replay.target : {};
  const entered = replay.verb === "set" ? replay.value : replay.verb === "type" ? replay.text : "";
  return [entered, element?.name ?? "", ("within" in target && String(target.within)) || ""].flatMap(stemsIn);
}

/** The steps since the last fresh start. `about` is all that the note says. */
export function episodesOf(walked: readonly WalkStep[], assertion: Action, about: string): Episode[] {
  const since = walked.slice(walked.findLastIndex(({ outcome }) => outcome.action.verb === "restart") + 1);
  const groups = grouped(since.filter((step) => madeStep(step).length > 0));
  const acts = (group: WalkStep[]): boolean => !group.every(({ outcome }) => moves(outcome));
  const { verb: _verb, state: _state, ...subject } = { state: undefined, ...assertion };
  const topic = new Set([about, ...stringsIn(subject)].flatMap(stemsIn));
  const lastAct = groups.findLastIndex(acts);
  const lastEntry = groups.findLastIndex((group) => group.some(({ outcome }) => fillsIn(outcome) || wrote(outcome)));
  const lastAddress = (index: number) => groups[index]?.at(-1)?.to?.address;
  return groups.map((group, index) => {
    const steps = group.flatMap(madeStep);
    const signsIn = variablesIn(steps).length > 0;
    const onTopic = acts(group) && group.flatMap(wordsOf).some((word) => topic.has(word));
    // What was entered on this very page may show here, whatever it is called.
    const isHere = index === lastEntry && lastAddress(index) === lastAddress(groups.length - 1);
    const setsUp = steps.some(({ verb }) => /^(keep|viewport|appearance|network|timezone|state)$/.test(verb));
    const isLast = index === groups.length - 1;
    return {
      steps,
      kept: index === lastAct || isLast || onTopic || isHere || setsUp || signsIn,
      writes: group.some(({ outcome }) => wrote(outcome)),
      signsIn,
    };
  });
}
