// Back, Forward and the address bring back the view that they stand for, scrolled as it was.
import type { Action } from "../../core/action.js";
import { bottom } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { quote } from "../../core/text.js";
import { matchDescription } from "../../snapshot/match.js";
import { pageAddress, siblingPattern } from "../../snapshot/page/addresses.js";
import { wasMade } from "./model/response.js";
import { appeared, hasDialog, headingOn, isAnnounced, isInFrame, shareKept, textOf } from "./model/texts.js";
import { failure, type Property, type Result, type Trace } from "./property.js";
import { beforeThe, expectText, type StepSpan, spanOf } from "./tester.js";

/** A page that is scrolled less than this is at its top, for a reader. */
const SCROLLED = 250;

interface HistoryPlan {
  press: Action;
  name: string;
  /** How far to scroll first, where the control is far down its page. */
  dy?: number;
}

/** The words that one view has and another lacks. */
const ownTexts = (view: Observation, other: Observation): UiNode[] =>
  appeared(other, view).filter(
    (node) => /\p{L}{3}/u.test(textOf(node)) && !isAnnounced(view, node) && shareKept([node], other) === 0,
  );

/** A step has brought the address of `wanted`, and the screen shows `other`. */
function judgeView(
  span: StepSpan | undefined,
  wanted: Observation,
  other: Observation,
  how: string,
  name: string,
): Result[] {
  const [own, others] = [ownTexts(wanted, other), ownTexts(other, wanted)];
  const [text, stray] = [own, others].map((texts) => texts.find(({ role }) => role === "heading") ?? texts[0]);
  if (!span || !text || !stray || !wasMade(span.outcome) || span.after.url !== wanted.url) return [];
  if (shareKept(own, span.after) > 0 || shareKept(others, span.after) < 0.9) return [];
  return [
    failure("lost-state", span, {
      key: how,
      summary:
        how === "A reload"
          ? `The address that ${quote(name)} leads to shows another view when it is loaded.`
          : `${how} after ${quote(name)} changes the address, but not the view.`,
      measured: `this address showed ${quote(textOf(text))} before, and now shows ${quote(textOf(stray))}`,
      expected: "the view that the address stands for",
      nodes: span.after.nodes.filter((node) => textOf(node) === textOf(stray)),
      contrast: { at: how === "Back" ? -1 : 0, nodes: [text] },
      assert: expectText(textOf(text)),
    }),
  ];
}

function judgeScroll({ plan }: Trace<HistoryPlan>, moved: StepSpan, back: StepSpan | undefined): Result[] {
  const [from = 0, to = 0] = [moved.before.scroll?.y, moved.after.scroll?.y];
  const [was, heading] = [headingOn(moved.before), headingOn(moved.after)];
  const isNewPage =
    heading && was?.name !== heading.name && !moved.after.url?.match(/#[^/!]/) && !hasDialog(moved.after);
  if (!isNewPage || from < SCROLLED) return [];
  const isCarriedOver = Math.abs(to - Math.min(from, moved.after.scroll?.maxY ?? 0)) < 5;
  if (to >= SCROLLED && isCarriedOver && bottom(heading.box) < 0) {
    return [
      failure("lost-state", moved, {
        key: "scroll",
        severity: "low",
        summary: `${quote(plan.name, 60)} opens its page scrolled down, past the heading.`,
        measured: `the page before was scrolled by ${Math.round(from)} px, and the new one opens at ${Math.round(to)} px, with ${quote(heading.name)} out of view`,
        expected: `a new page opens at its top, with ${quote(heading.name)} in view`,
        contrast: beforeThe(moved),
      }),
    ];
  }
  const scroll = back?.after.url === moved.before.url ? back?.after.scroll : undefined;
  if (
    !back ||
    !scroll ||
    scroll.y > 0 ||
    scroll.maxY < from ||
    from < 2 * SCROLLED ||
    headingOn(back.after)?.name !== was?.name
  )
    return [];
  return [
    failure("lost-state", back, {
      key: "scroll back",
      severity: "low",
      summary: `Back from ${quote(plan.name, 60)} loses the place in the page.`,
      measured: `the page was scrolled by ${Math.round(from)} px, and comes back at its top`,
      expected: `the page is scrolled as it was, with ${quote(plan.name)} in view`,
      contrast: beforeThe(moved),
    }),
  ];
}

export const history: Property<HistoryPlan> = {
  name: "history",
  repeated: 0.65,
  pictureBefore: ["move", "back"],
  kind: "lost-state",
  candidates({ transitions }) {
    const moves = transitions.flatMap(({ from, to, before, after, outcome: { replay, events, element } }) => {
      const url = events.findLast((event) => event.type === "navigation")?.url ?? after.url;
      const loads = events.some(
        (event) => event.type === "request" && (event.resource === "document" || event.method !== "GET"),
      );
      if (replay.verb !== "press" || !before.url || !url || from === to || loads || hasDialog(before)) return [];
      const [node] =
        typeof replay.target === "object" && "role" in replay.target ? matchDescription(before, replay.target) : [];
      if (!node || node.submits || pageAddress(before.url) === pageAddress(url)) return [];
      const dy = isInFrame(before, node)
        ? 0
        : Math.round(Math.min(node.box.y - 120, (before.scroll?.maxY ?? 0) - (before.scroll?.y ?? 0)));
      const plan = { press: replay, name: element?.name ?? "", dy: dy >= SCROLLED ? dy : undefined };
      return {
        id: `${siblingPattern(url)} ${dy >= SCROLLED}`,
        title: `Back and Forward after ${quote(plan.name, 40)}`,
        screen: from,
        plan,
      };
    });
    // One router serves all of an app's links, so a few of each sort are enough.
    return [true, false].flatMap((scrolls) =>
      moves
        .filter(
          ({ id, plan }, at) => Boolean(plan.dy) === scrolls && moves.findIndex((other) => other.id === id) === at,
        )
        .slice(0, 3)
        .map((move, at) => ({ ...move, priority: 72 - 25 * at })),
    );
  },

  *steps(tester, { press, dy }) {
    const { url } = tester.screen;
    if (dy) yield* tester.do({ verb: "scroll", dx: 0, dy });
    yield* tester.redo(press, "move");
    if (tester.screen.url === url || tester.screen.windows) return false;
    yield* tester.do({ verb: "back" }, "back");
    if (tester.screen.url !== url || dy) return tester.wentThrough;
    yield* tester.do({ verb: "forward" }, "forward");
    yield* tester.do({ verb: "reload" }, "reload");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [moved, back, forward, reloaded] = ["move", "back", "forward", "reload"].map((label) => spanOf(trace, label));
    if (!moved || !wasMade(moved.outcome) || moved.before.url === moved.after.url) return [];
    const { before, after } = moved;
    const [view] = [
      ...judgeView(back, before, after, "Back", trace.plan.name),
      ...judgeView(forward, after, before, "Forward", trace.plan.name),
      ...judgeView(reloaded, after, before, "A reload", trace.plan.name),
    ];
    return view ? [view] : judgeScroll(trace, moved, back);
  },
};
