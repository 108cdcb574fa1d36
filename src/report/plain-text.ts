// What every format says of a run, as plain text. Each format escapes it in its own way.

import type { Conditions } from "../core/conditions.js";
import { type Finding, SEVERITIES } from "../core/finding.js";
import { groupBy } from "../core/group-by.js";
import type { ElementRecord } from "../core/outcome.js";
import { succeeded } from "../core/outcome.js";
import type { Untried } from "../core/planner.js";
import type { Report } from "../core/report.js";
import { HOLD_REASONS } from "../core/requests.js";
import { count, quote } from "../core/text.js";
import { nodeLabel } from "../snapshot/node-text.js";

export const WORST_FIRST = [...SEVERITIES].reverse();

/** Such as `5 findings (2 high, 3 low)`. A run that saw nothing does not read as a clean one. */
export function headline(report: Report): string {
  const blocked = report.cases?.filter(({ result }) => result === "blocked").length ?? 0;
  return `${blocked > 0 ? `${count(blocked, "case")} not tested. ` : ""}${findingsHeadline(report)}`;
}

/** Against a baseline it counts what is new, since that is what a change broke. */
function findingsHeadline({ findings, screens, status, baseline }: Report): string {
  if (findings.length + screens.length === 0) return "Nothing was checked";
  const fresh = findings.filter((finding) => finding.baseline !== "known");
  const noun = baseline ? "new finding" : "finding";
  const known = fresh.length < findings.length ? `, ${findings.length - fresh.length} known` : "";
  if (fresh.length === 0)
    return `No ${noun}s on the ${count(screens.length, "screen")} seen${status === "completed" ? "" : " before the run ended"}${known}`;
  const parts = WORST_FIRST.map((severity) => [fresh.filter((each) => each.severity === severity).length, severity]);
  const split = parts.filter(([amount]) => amount !== 0).map((part) => part.join(" "));
  return `${count(fresh.length, noun)} (${split.join(", ")})${known}`;
}

function durationText(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const extentText = ({ steps, screens, durationMs }: Report): string =>
  `${count(steps.length, "step")}, ${count(screens.length, "distinct screen")}, ${durationText(durationMs)}`;

export function baselineText({ baseline, findings }: Report): string | undefined {
  if (!baseline) return undefined;
  const fresh = findings.filter((finding) => finding.baseline !== "known").length;
  return `${fresh} new, ${findings.length - fresh} known, ${baseline.gone.length} gone, ${baseline.notReached.length} not reached`;
}

export function changedText({ coverage: { changed } }: Report): string | undefined {
  if (!changed) return undefined;
  const { ref, seen, unseen } = changed;
  const total = seen.length + unseen.length;
  if (total === 0) return `No source file differs from ${quote(ref)}, so the whole app was explored.`;
  const names = unseen.slice(0, 10).map((file) => quote(file));
  const more = unseen.length > names.length ? `, and ${unseen.length - names.length} more` : "";
  const rest = unseen.length > 0 ? ` Never seen to run: ${names.join(", ")}${more}.` : "";
  return `Saw ${seen.length} of ${count(total, "file")} changed since ${quote(ref)}.${rest}`;
}

export function criticText({ critic, planner }: Report): string {
  if (critic.status === "off" && planner === "cases") return "off.";
  if (critic.status === "off")
    return "off, so only the measured checks ran. With the review command, an agent can judge the screens.";
  const unjudged = critic.unjudged?.length ? `Not judged: ${critic.unjudged.join(", ")}.` : "";
  return [`${critic.status}${critic.model ? ` (${critic.model})` : ""}.`, critic.reason, unjudged]
    .filter(Boolean)
    .join(" ");
}

/** What a model said at the end, beside what the verdicts say. */
export function claimText({ claim, steps }: Report): string | undefined {
  if (!claim) return undefined;
  // Where no control is known, input may rightly show nothing. An assertion that does not hold is a note's proof.
  const failed = steps.filter(
    ({ verdict, rawPoint, text }) =>
      !succeeded(verdict) && !(verdict === "no_effect" && rawPoint) && !text.startsWith("expect "),
  );
  const listed = failed.slice(0, 10).map(({ index, verdict }) => `step ${index} was ${verdict}`);
  const against =
    failed.length > 0
      ? ` Along the way, ${failed.length} of ${count(steps.length, "step")} failed: ${listed.join(", ")}.`
      : "";
  return `${quote(claim, 600)}${against}`;
}

export const SCOUT_NOTE =
  "The scout matches the words of a mission against the words on controls. It does not understand the mission.";

export function conditionsText(conditions: Conditions = {}): string[] {
  const { device, appearance, locale, rtl, textScale, orientation, touch } = conditions;
  const parts = [
    device,
    touch && !device && "touch",
    appearance === "dark" && "dark mode",
    locale && `locale ${locale}`,
    rtl && "right to left",
    textScale && textScale !== 1 && `text at ${Math.round(textScale * 100)}%`,
    orientation,
  ];
  return parts.filter((part) => typeof part === "string");
}

/** The size and conditions under which a finding shows. */
export function shownAt({ viewport, widths, conditions }: Finding): string {
  const ranges = widths?.map(([min, max]) => (min === max ? `${min}` : `${min} to ${max}`)).join(", ");
  return (
    [`${viewport.width}x${viewport.height}`, ...conditionsText(conditions)].join(", ") +
    (ranges ? `; widths ${ranges}` : "")
  );
}

export const codeText = ({ code }: Pick<Finding, "code">): string | undefined => code && `${code.file}:${code.line}`;

/** Once the line of source is known, the line of the served file would only mislead. */
export function withoutServedLine(finding: Finding): Finding {
  const { code, cause, measured } = finding;
  if (!code || !cause?.source) return finding;
  return { ...finding, cause: { rule: cause.rule }, measured: measured?.replace(` at ${cause.source}`, "") };
}

/** An address without its scheme and host. */
export const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]+/, "");

/** The shortest answer to "where": the line of source, or else the page. */
export const locationText = (finding: Finding): string | undefined =>
  codeText(finding) ?? (finding.url && pathOf(finding.url));

export const elementText = (element: ElementRecord): string =>
  element.role === "region" && !element.selector
    ? "the boxed part of the screen"
    : nodeLabel({ role: element.role, name: element.name || element.text }, 60);

/** A selector that only repeats the role and the name adds nothing. */
export const selectorOf = ({ role, name, selector }: ElementRecord): string =>
  selector === `${role}:${name}` ? "" : selector;

export function spreadText({ places, screens }: Finding): string | undefined {
  return places > 1 || screens.length > 1
    ? `${count(places, "place")} on ${count(screens.length, "screen")}`
    : undefined;
}

/** How far a finding can be trusted. */
export function confidenceText({ source, confirmation, notReplayed, baseline, assertion }: Finding): string {
  const replay = {
    confirmed: "confirmed by a replay",
    seen_once: "did not come back on a replay",
    not_replayed: `not replayed${notReplayed ? ` (${notReplayed})` : ""}`,
  };
  const judged = assertion ? "an assertion that does not hold" : "an opinion: no assertion backs it";
  return [source === "measured" ? "measured" : judged, replay[confirmation], baseline].filter(Boolean).join(", ");
}

const UNTRIED_BECAUSE: Record<Untried["why"], string> = {
  budget: "The run ended first",
  irreversible: "They look irreversible (allow with --allow-destructive)",
  writes: "They would write outside loopback, or to your documents (allow with --allow-writes)",
  changes: "They would change or delete what was there before (allow with --reset or --allow-destructive)",
  excluded: "They are excluded",
  "other origin": "They lead to another origin (allow with --allow-origin)",
  unreachable: "They could not be reached again",
  sampled: "Others like them were tried",
  disabled: "They were disabled",
};

/** The untried controls by reason, each named once. */
export function untriedGroups(untried: readonly Untried[]): { because: string; controls: string[] }[] {
  return Object.entries(UNTRIED_BECAUSE)
    .map(([why, because]) => ({
      because,
      controls: [...new Set(untried.filter((each) => each.why === why).map((each) => each.control))],
    }))
    .filter(({ controls }) => controls.length > 0);
}

const HELD_BECAUSE = new Map(
  Object.entries(HOLD_REASONS).map(([why, { text, liftedBy }]) => [why, `${text}; lifted by ${liftedBy}`]),
);
const WRITE_EFFECTS = { create: "created", own: "changed what this run made", other: "changed existing data" };

const isWrite = ({ why }: { why: string }): boolean => why !== "offline" && why !== "origin";
const heldText = (why: string): string => HELD_BECAUSE.get(why) ?? why;

/** The requests that were held back and the writes that were sent, each with a remark. */
export function requestLists({ coverage: { held, writes = [] } }: Report): Record<"held" | "sent", [string, string][]> {
  // Under --offline each picture of a CDN is held, and only the site is worth telling.
  const named = ({ method, url, why }: (typeof held)[number]): string =>
    `${method} ${why === "offline" && method === "GET" ? url.replace(/^(\w+:\/\/[^/]+\/).+/s, "$1…") : url}`;
  const writesFirst = held.toSorted((a, b) => Number(isWrite(b)) - Number(isWrite(a)));
  const once = new Map(writesFirst.map((request) => [named(request), heldText(request.why)]));
  return {
    held: [...once],
    sent: writes.map(({ method, url, effect, step, times }) => [
      `${method} ${url}`,
      `${WRITE_EFFECTS[effect]}, on ${step}${times > 1 ? `, ${times} times` : ""}`,
    ]),
  };
}

/** One line on what a run did to the app's data. */
export function writesText({ coverage: { held, writes = [], marks = [] } }: Report): string | undefined {
  const sent = writes.reduce((sum, { times }) => sum + times, 0);
  const stopped = held.filter(isWrite).length;
  if (sent + stopped === 0) return undefined;
  const known = sent > 0 && marks.length > 0 ? ` What it entered holds ${marks.slice(0, 3).join(" or ")}.` : "";
  return `${count(sent, "write")} sent, ${stopped} held back.${known}`;
}

/** How many routes were visited and how many forms completed, each with those that were not. */
export function reachOf({ coverage: { routes = [], forms = [] } }: Report): { done: string; rest: string[] }[] {
  const part = (verb: string, total: number, noun: string, rest: string[]) =>
    total === 0 ? [] : [{ done: `${verb} ${total - rest.length} of ${count(total, noun)}`, rest: [...new Set(rest)] }];
  const unvisited = routes.flatMap(({ route, visited }) => (visited ? [] : route));
  const unfinished = forms.flatMap(({ form, completed }) => (completed ? [] : form));
  return [
    ...part("Visited", routes.length, "known route", unvisited),
    ...part("Completed", forms.length, "form", unfinished),
  ];
}

/** The checks that could not run, by reason. */
export function skippedGroups({ coverage }: Report): { kinds: string[]; why: string }[] {
  const reasons = [...new Set(coverage.skippedChecks.map(({ why }) => why))];
  return reasons.map((why) => ({
    why,
    kinds: [...new Set(coverage.skippedChecks.filter((each) => each.why === why).map(({ kind }) => kind))],
  }));
}

/** For each kind, the exemptions that applied and how often: `clipped-text: ellipsis (12), carousel (3)`. */
export function suppressedLines({ coverage: { suppressed = [] } }: Report): string[] {
  return groupBy(suppressed, ({ kind }) => kind).map(
    (same) => `${same[0]?.kind}: ${same.map((each) => `${each.exemption} (${each.count})`).join(", ")}`,
  );
}

export function verdictCounts({ steps }: Report): string {
  const verdicts = [...new Set(steps.map((step) => step.verdict))];
  return verdicts.map((verdict) => `${steps.filter((step) => step.verdict === verdict).length} ${verdict}`).join(", ");
}

export function environmentOf({ environment, planner, startedAt, usage }: Report): [string, string][] {
  const tokens =
    usage?.calls &&
    `${usage.inputTokens.toLocaleString("en")} in, ${usage.outputTokens.toLocaleString("en")} out, in ${count(usage.calls, "call")}`;
  return Object.entries({ planner, ...(tokens ? { tokens } : {}), started: startedAt, ...environment });
}

/** One finding for formats that take a paragraph of plain text. */
export function findingText(finding: Finding): string {
  const { summary, measured, expected, url, elements, cause, steps, evidence } = withoutServedLine(finding);
  return [
    summary,
    `Where: ${[elements[0] && elementText(elements[0]), elements[0] && selectorOf(elements[0]), url, shownAt(finding)].filter(Boolean).join(", ")}`,
    finding.code && `Source: ${codeText(finding)}`,
    finding.noted && `Noted: ${finding.noted}`,
    finding.requirement && `Requirement: ${finding.requirement}`,
    finding.assertion && `Assertion: ${finding.assertion}`,
    measured && `Measured: ${measured}`,
    expected && `Expected: ${expected}`,
    cause && `Cause: ${cause.rule}${cause.source ? ` at ${cause.source}` : ""}`,
    ...steps.map((step, index) => `${index + 1}. ${step}`),
    `Evidence: ${evidence}`,
  ]
    .filter(Boolean)
    .join("\n");
}
