import { type AppEvent, isFailedRequest } from "../../core/events.js";
import type { Severity } from "../../core/finding.js";
import { groupBy } from "../../core/group-by.js";
import { isLoopback } from "../../core/target.js";
import { oneLine, quote } from "../../core/text.js";
import { GIVEN_UP, REFUSALS, UNASKED } from "../../heuristics/request-words.js";
import { expectNoFault, quotedIn, stableStart } from "../assertion.js";
import {
  type CheckResult,
  type Exemption,
  exemptionOf,
  type Failure,
  fail,
  type StepCheck,
  suppressed,
} from "../check.js";
import { addressPattern, findingId, shortAddress } from "../keys.js";
import { actedOn, type StepFacts, trigger } from "./facts.js";

type FailedRequest = Extract<AppEvent, { type: "request" }>;

const FONT = /\.(woff2?|ttf|otf|eot)$/;
const MANY = 3;

const resultOf = ({ failure, status }: FailedRequest): string =>
  failure ? `fails (${oneLine(failure, 60)})` : `answers ${status}`;

/** A font is tried in one format after another. */
const keyOf = (method: string, url: string, page: string | undefined): string =>
  `${method} ${addressPattern(url, page).replace(FONT, "")}`;

export const failedRequestId = (method: string, url: string, page: string | undefined): string =>
  findingId({ kind: "failed-request", key: keyOf(method, url, page) });

const asksForData = ({ resource }: FailedRequest): boolean => /^(fetch|xhr|document)$/i.test(resource);

const EXEMPTIONS: Exemption<[FailedRequest, StepFacts]>[] = [
  {
    name: "browser-request",
    means: "The browser asks for it on its own, as for a favicon or a source map.",
    applies: ({ url }) => UNASKED.test(url.replace(/[?#].*/s, "")),
  },
  {
    name: "request-held",
    means: "proofwalk held the request back.",
    applies: ({ url }, { held }) => held.some((event) => event.url === url),
  },
  { name: "aborted", means: "The page gave the request up.", applies: ({ failure }) => GIVEN_UP.test(failure ?? "") },
  {
    name: "refusal",
    means: "With this status a sound server turns down a visitor, or what was entered.",
    applies: (request, { outcome }) =>
      asksForData(request) &&
      REFUSALS.has(request.status ?? 0) &&
      !(request.status === 400 && request.method === "GET" && !outcome),
  },
  {
    name: "guessed-address",
    means: "A model asked for a page that no link leads to, and there is none.",
    applies: ({ status, resource }, { guessed }) => guessed && status === 404 && /^document$/i.test(resource),
  },
  {
    name: "empty-look-up",
    means: "A look-up of what was just entered found nothing.",
    applies: (request, { outcome }) =>
      request.status === 404 && asksForData(request) && /^(set|type)$/.test(outcome?.action.verb ?? ""),
  },
];

function severityOf({ url, resource, status, method }: FailedRequest, step: StepFacts): Severity {
  const page = step.before.url ?? "";
  const own = isLoopback(url) || (URL.canParse(url) && URL.canParse(page) && new URL(url).host === new URL(page).host);
  if (/^document$/i.test(resource)) return own && status !== 404 && status !== 410 ? "high" : "medium";
  if (!/^(fetch|xhr|script|stylesheet)$/i.test(resource)) return "low";
  const serverFault = status === undefined || status >= 500 || method !== "GET";
  return !own ? "low" : serverFault && trigger(step) ? "high" : "medium";
}

function single(request: FailedRequest, step: StepFacts, page: string | undefined): Failure {
  const { method, url, resource } = request;
  const what = `${oneLine(method, 10)} ${quote(shortAddress(url, page), 100)}`;
  const result = resultOf(request);
  const isPage = /^document$/i.test(resource);
  // What a new page goes on to load is that page's doing, not the link's.
  const cause = isPage || !step.events.some(({ type }) => type === "navigation") ? trigger(step) : undefined;
  const own = cause ? step : { ...step, outcome: undefined };
  return {
    elements: actedOn(own),
    severity: severityOf(request, own),
    summary: cause ? `${cause} leads to ${what}, which ${result}.` : `The request ${what} ${result}.`,
    measured: `${what} (${oneLine(resource.toLowerCase(), 20)}) ${result}`,
    expected: "a reply with a status below 400",
    key: keyOf(method, url, page),
    harm: cause ? 0.8 : 0.45,
  };
}

/** Many files that fail alike have one cause, such as a wrong base address or a folder that was not deployed. */
function batch(first: FailedRequest, all: FailedRequest[], step: StepFacts, page: string | undefined): Failure {
  const paths = all.map(({ url }) => shortAddress(url, page).replace(/[?#].*/s, ""));
  let folder = paths[0] ?? "";
  while (!paths.every((path) => path.startsWith(folder)) || /[^/]$/.test(folder)) folder = folder.slice(0, -1);
  const names = paths.map((path) => quote(path.slice(folder.length), 60));
  return {
    ...single(first, step, page),
    summary: `Each of ${all.length} scripts and style sheets under ${quote(folder || "/", 100)} ${resultOf(first)}.`,
    measured: oneLine(names.join(", "), 600),
    key: `files ${addressPattern(folder, page)}`,
    harm: 0.8,
    more: all.length,
  };
}

function evaluate(step: StepFacts): CheckResult[] {
  const page = step.after.url ?? step.before.url;
  const failed = step.events.filter(isFailedRequest);
  const faults = failed.filter((request) => !exemptionOf(EXEMPTIONS, request, step));
  const exempt = failed.flatMap((request) => {
    const exemption = exemptionOf(EXEMPTIONS, request, step);
    return exemption
      ? suppressed(exemption, `${request.method} ${shortAddress(request.url, page).replace(/[?#].*/s, "")}`)
      : [];
  });
  const alike = (request: FailedRequest): string =>
    /^(script|stylesheet)$/i.test(request.resource) && URL.canParse(request.url)
      ? `${new URL(request.url).host} ${resultOf(request)}`
      : request.url;
  const failures = groupBy(faults, alike).flatMap((group) => {
    const distinct = [...new Map(group.map((request) => [request.url, request])).values()];
    return distinct[0] && distinct.length >= MANY
      ? batch(distinct[0], distinct, step, page)
      : group.map((request) => single(request, step, page));
  });
  return [...failures.map(fail), ...exempt];
}

export const failedRequest: StepCheck = {
  kind: "failed-request",
  sort: "step",
  severity: "medium",
  means: "A request gets a status of 400 or more, or no reply.",
  exemptions: EXEMPTIONS,
  evaluate,
  assert: (test) =>
    expectNoFault(test, "requests", stableStart(quotedIn(test.finding.measured)[0]?.replace(/\?.*/s, ""))),
};
