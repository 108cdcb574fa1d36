import type { ElementDescription, Locator } from "../core/action.js";
import type { Resolution } from "../core/driver.js";
import { usageError } from "../core/errors.js";
import { boxOf, contains, type Point } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { count, fold, quote } from "../core/text.js";
import { locatorText } from "../snapshot/action-text.js";
import { closeness, EXACT, matchLabel, nearMisses, type Purpose } from "../snapshot/label.js";
import { labelIn, type ParsedLocator, type PointSpace, parseLocator } from "../snapshot/locator.js";
import { matchDescription, textsAround } from "../snapshot/match.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";
import { controlAt, nodesAt, toViewport } from "./points.js";
import { inScope } from "./scope.js";

export type Unresolved = Extract<Resolution, { found: false }>;

interface ResolveOptions {
  purpose?: Purpose;
  snap?: boolean;
}

/** `best` are equally good. `missing` says why there is none, where there is more to say than that. */
export interface LocatorMatches {
  best: UiNode[];
  all: UiNode[];
  missing?: Unresolved;
  /** The row or card to look in is not there, so nothing is known of the element. */
  noScope?: boolean;
}

type LocatorQuery =
  ParsedLocator | { by: "handle"; handle: string } | { by: "description"; element: ElementDescription };

const LISTED = 8;
const MOST_SCOPES = 50;
const LOOK_AGAIN = "Take a new snapshot or annotated capture, and use what it shows.";

const failure = (verdict: Unresolved["verdict"], summary: string, hint: string): Unresolved => ({
  found: false,
  verdict,
  summary,
  hint,
});
const these = (nodes: UiNode[]): LocatorMatches => ({ best: nodes, all: nodes });
const none = (missing: Unresolved): LocatorMatches => ({ best: [], all: [], missing });

function parsed(locator: Locator): LocatorQuery {
  if (typeof locator === "string") return parseLocator(locator);
  if ("handle" in locator) return { by: "handle", handle: locator.handle };
  return "x" in locator ? { by: "point", space: "pt", point: locator } : { by: "description", element: locator };
}

function byRef(app: OpenApp, ref: string, called: string, observation: Observation): LocatorMatches {
  const state = app.refs.lookUp(ref, observation);
  if (state.is === "here") return these([state.node]);
  if (state.is === "unknown")
    return none(failure("not_found", `${called} has not been given to any element`, LOOK_AGAIN));
  if (state.is === "gone") return none(failure("stale", `${called} is stale: its element is gone`, LOOK_AGAIN));
  const summary = `${called} is stale: what stands there now is ${nodeLabel(state.node)}, and may be something else`;
  return none(failure("stale", summary, LOOK_AGAIN));
}

async function bySelector(
  app: OpenApp,
  by: "css" | "xpath",
  selector: string,
  screen: Observation,
): Promise<LocatorMatches> {
  const { select } = app.executor.queries;
  if (!select) throw usageError(`${by}: needs a web page. Name the element by its label, id: or a ref.`);
  const all = screen.presence === "running" && !screen.dialog ? app.known(await select({ by, selector }), screen) : [];
  const drawn = all.filter((node) => node.visibility !== "hidden");
  return { best: drawn.length > 0 ? drawn : all, all };
}

async function byId(app: OpenApp, id: string, observation: Observation): Promise<LocatorMatches> {
  // A resource id may be given without its package.
  const listed = observation.nodes.filter(
    (node) => node.id === id || node.testId === id || node.id?.endsWith(`:id/${id}`),
  );
  if (listed.length > 0 || !app.executor.queries.select) return these(listed);
  const value = JSON.stringify(id);
  return bySelector(app, "css", `[id=${value}],[data-testid=${value}]`, observation);
}

function pointIn(app: OpenApp, point: Point, space: PointSpace, observation: Observation): Point | Unresolved {
  const { viewport, windowOrigin } = observation;
  const { frame, part } = app.refs;
  if (frame && windowOrigin && JSON.stringify(frame) !== JSON.stringify({ viewport, windowOrigin })) {
    const summary = "the point is stale: the window has moved or changed size since the last capture";
    return failure("stale", summary, "Take a new capture, and read the point from it.");
  }
  const inViewport = toViewport(point, space, observation, part);
  if (!inViewport) throw usageError("screen: needs a window on a screen. Give the point as x,y, px:x,y or n:x,y.");
  if (contains(boxOf(viewport), inViewport)) return inViewport;
  const summary = `the point is outside the ${viewport.width}x${viewport.height} viewport`;
  const hint = space === "px" ? "Scroll to it first." : "Use px:x,y for a point read from a capture, or scroll first.";
  return failure("not_found", summary, hint);
}

async function byScope(
  app: OpenApp,
  { scope, inner }: { scope: string; inner: string },
  screen: Observation,
  purpose?: Purpose,
): Promise<LocatorMatches> {
  const outer = await matchesOf(app, scope, screen);
  const label = labelIn(scope);
  const usable = outer.all.filter(({ visibility }) => visibility !== "blocked" && visibility !== "hidden");
  const exact = usable.filter(({ name }) => label && closeness(name, fold(label)) === EXACT);
  const anchors = [exact, innermost(usable, screen), outer.best]
    .find((nodes) => nodes.length > 0)
    ?.slice(0, MOST_SCOPES);
  if (!anchors) return { ...none(outer.missing ?? notFound(app, scope, screen)), noScope: true };
  const wanted = parseLocator(inner);
  if (wanted.by !== "label") {
    return these(await inScope(app, { anchors, label }, (await matchesOf(app, inner, screen)).best, screen));
  }
  const part = { ...screen, nodes: await inScope(app, { anchors, label }, screen.nodes, screen) };
  const matches = matchLabel(part, wanted, purpose);
  if (matches.all.length > 0) return matches;
  const there = part.nodes.filter((node) => node.name || node.actionable).slice(0, 2 * LISTED);
  const summary = `nothing matches ${locatorText(inner)} in ${locatorText(scope)}`;
  return none(failure("not_found", summary, `It holds ${there.map((node) => nodeLabel(node, 40)).join(", ")}.`));
}

/** Without those that only match because they are around another match. */
export function innermost(nodes: UiNode[], screen: Observation): UiNode[] {
  const around = new Set(nodes.flatMap((node) => treeOf(screen).ancestors(node)));
  return nodes.filter((node) => !around.has(node));
}

/** Everything that a locator could mean. Its templates are filled in. */
export async function matchesOf(
  app: OpenApp,
  locator: Locator,
  observation: Observation,
  purpose?: Purpose,
): Promise<LocatorMatches> {
  const wanted = parsed(locator);
  switch (wanted.by) {
    case "ref":
      return byRef(app, wanted.ref, wanted.ref, observation);
    case "mark": {
      const ref = app.refs.marks[wanted.mark - 1];
      if (ref) return byRef(app, ref, `mark ${wanted.mark}`, observation);
      const known = `the last annotated capture has ${count(app.refs.marks.length, "mark")}`;
      return none(failure("not_found", `there is no mark ${wanted.mark}: ${known}`, "Run capture --annotate first."));
    }
    case "handle": {
      const node = app.refs.nodeOf(wanted.handle, observation);
      return node ? these([node]) : none(failure("stale", "the element is gone", LOOK_AGAIN));
    }
    case "description":
      return these(matchDescription(observation, wanted.element));
    case "id":
      return byId(app, wanted.value, observation);
    case "css":
    case "xpath":
      return bySelector(app, wanted.by, wanted.value, observation);
    case "label":
      return matchLabel(observation, wanted, purpose);
    case "scope":
      return byScope(app, wanted, observation, purpose);
    case "position": {
      const { best, ...rest } = await matchesOf(app, wanted.of, observation, purpose);
      const node = best.at(wanted.index);
      if (node || best.length === 0) return node ? these([node]) : { ...rest, best };
      return none(failure("not_found", `only ${best.length} match ${locatorText(wanted.of)}`, "Name an earlier one."));
    }
    case "point": {
      const point = pointIn(app, wanted.point, wanted.space, observation);
      if ("found" in point) return none(point);
      const all = await nodesAt(app, point, observation);
      return { best: all.slice(0, 1), all };
    }
  }
}

function candidate(app: OpenApp, node: UiNode, observation: Observation): string {
  const [around] = textsAround(treeOf(observation), node);
  const place = around ? `by ${quote(around, 40)}` : `at ${Math.round(node.box.x)},${Math.round(node.box.y)}`;
  return `${app.refs.show(node, observation)} ${nodeLabel(node, 50)} ${place}`;
}

/** With `texts`, plain text is suggested too. */
export function notFound(app: OpenApp, locator: Locator, observation: Observation, texts = false): Unresolved {
  const label = labelIn(locator);
  const near = label ? nearMisses(observation, label, { texts }).map((node) => candidate(app, node, observation)) : [];
  const hint = observation.degenerate
    ? "The app gave no usable tree. Take a capture and act on a point."
    : near.length > 0
      ? `Did you mean ${near.join("; or ")}?`
      : "Use snapshot to see what is there, wait for it, or reveal it if a list has yet to draw it.";
  return failure("not_found", `nothing matches ${locatorText(locator)}`, hint);
}

/** Links to one address, as a header and a footer have them, leave nothing to choose. */
function leadAlike(nodes: UiNode[], screen: Observation): boolean {
  const hrefs = nodes.map((node) => [node, ...treeOf(screen).ancestors(node)].find(({ href }) => href)?.href);
  const [first = ""] = hrefs;
  // A link to nowhere does its work by script, and a control in a link may do something else.
  const arePlain = nodes.every(({ role, actionable }) => role === "link" || !actionable);
  const leadsAway =
    /^(https?|file):/.test(first) && !first.endsWith("#") && !(first === screen.url && nodes.length > 2);
  return arePlain && leadsAway && hrefs.every((href) => href === first);
}

/** The one element, or point, that a locator means. Equal matches are listed, never guessed between. */
export async function resolve(
  app: OpenApp,
  locator: Locator,
  observation: Observation,
  options: ResolveOptions = {},
): Promise<Resolution> {
  const wanted = parsed(locator);
  if (wanted.by === "point") {
    const point = pointIn(app, wanted.point, wanted.space, observation);
    return "found" in point ? point : { found: true, ...(await controlAt(app, point, observation, options)) };
  }
  const { best, missing } = await matchesOf(app, locator, observation, options.purpose);
  if (best.length === 1) return { found: true, node: best[0] };
  if (best.length > 1 && leadAlike(best, observation))
    return { found: true, node: best.find(({ visibility }) => visibility === "visible") ?? best[0] };
  if (best.length === 0) return missing ?? notFound(app, locator, observation);
  const listed = best.slice(0, LISTED).map((node) => candidate(app, node, observation));
  const more = best.length > LISTED ? `; and ${best.length - LISTED} more` : "";
  const summary = `${best.length} elements match equally: ${listed.join("; ")}${more}`;
  return failure("ambiguous", summary, "Name one by its ref, as ROW >> ELEMENT, or as ELEMENT >> #2.");
}
