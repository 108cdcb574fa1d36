// Watches one document through one action.

import type { Box } from "../../../../src/core/geometry.js";
import { quote } from "../../../../src/core/text.js";
import type { ActionEffects, Expectation } from "../../messages.js";
import { describe } from "../actions/describe.js";
import { runningAnimations } from "../dom/animations.js";
import { focusedElement, isElement } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { matches } from "../dom/unshadowed.js";
import { isSliderHandle } from "../tree/clickable.js";
import type { Scan, TreeEntry } from "../tree/entry.js";
import { isTextField } from "../tree/facts.js";
import { afterNextRead, currentScan, lastRead } from "../tree/read.js";
import { type ActionScope, beginScope, endScope } from "../watch/cause.js";
import { flushChanges, onChange } from "../watch/changes.js";
import { native } from "../watch/patch.js";
import { setMessageRules, takeMessages } from "../watch/sockets.js";
import { Attribution, noteSelfChange, wording } from "./attribution.js";
import { Canvases } from "./canvases.js";
import { finishCharts } from "./charts.js";
import { forgetHover, pointToLeaveFor } from "./hover-preview.js";
import { StyleSnapshot } from "./styles.js";

/** A loop that ticks at least this often is one that draws the app's state. */
const DRAWING_LOOP_MS = 250;
/** A timer in this range may bring an answer that was not waited for. */
const LATE_TIMER_MS = { min: 1000, max: 60_000 };

function selection(): { key: string; empty: boolean } {
  const field = focusedElement();
  if (field && isTextField(field) && field.selectionStart !== null) {
    return { key: `${field.selectionStart} ${field.selectionEnd}`, empty: field.selectionStart === field.selectionEnd };
  }
  const chosen = getSelection();
  const text = chosen?.toString() ?? "";
  const caret = (field as HTMLElement | undefined)?.isContentEditable && chosen?.focusNode;
  return { key: caret ? `${chosen.focusOffset} ${caret.textContent} ${text}` : text, empty: text === "" };
}

const says = (entries: TreeEntry[]): string => entries.map(wording).sort().join();

export class ActionWatch {
  readonly scope: ActionScope;
  readonly attribution: Attribution;
  readonly target?: Element;
  readonly canvases: Canvases;
  /** Animations that the action did not start. */
  readonly foreign = new Set(document.getAnimations());
  /** Scrollers that the app moves by itself. */
  readonly drifting = new Set<Node>();
  styles?: StyleSnapshot;
  /** What the pointer went down on. */
  pressed?: Element;
  /** Where the target was then. */
  pressedAt?: Box;
  /** Something apart from the control that the action shook or flashed. */
  animated?: Element;
  arrived = false;
  missed?: string;
  /** The element left the pointer between its going down and coming up. */
  slipped = false;
  /** That was no motion of its own: the press moved it. */
  clickLost = false;
  notice?: string;
  scrolled = false;
  /** The input was of a kind that selects text. */
  selects: boolean;
  /** The first of the action's changes to the tree, which may be gone by the end. */
  private shown?: TreeEntry[];
  private before?: Scan;
  private looked?: number;
  private readonly focused = focusedElement();
  private readonly selected = selection();

  constructor(readonly expected: Expectation) {
    this.scope = beginScope(expected.kind);
    setMessageRules(this.scope, expected.messages);
    this.attribution = new Attribution(this.scope);
    this.target = expected.handle ? elementOf(expected.handle) : undefined;
    this.selects = expected.kind === "keys" || expected.kind === "gesture";
    this.canvases = new Canvases(this.attribution, () => this.noteChange());
    for (const { target } of runningAnimations()) this.attribution.other.restyled.add(target);
    if (expected.elsewhere || expected.kind === "none") this.begin();
    afterNextRead((scan) => {
      this.before = scan;
      this.styles = expected.unstyled ? undefined : new StyleSnapshot(scan);
    });
  }

  begin(): void {
    flushChanges();
    this.attribution.begunAt ??= native.now();
  }

  noteChange(): void {
    this.attribution.changedAt = native.now();
  }

  /** Says that the page may show something else, though nothing in it was changed. */
  readAgain(): void {
    this.looked = undefined;
  }

  /** Whether a change to the tree has been seen already. */
  get hasShown(): boolean {
    return this.shown !== undefined;
  }

  /** Whether something that a person could see has come of the action so far. */
  hasEffect(): boolean {
    flushChanges();
    const { before, attribution } = this;
    if (before && !this.shown && this.looked !== attribution.changedAt) {
      this.looked = attribution.changedAt;
      const { own, styling } = attribution.sort(before, currentScan());
      if (says(own.came) !== says(own.went) || this.offersControls(styling.came)) this.shown = own.came;
    }
    const entered = this.pressed && this.pressed === focusedElement() && isTextField(this.pressed);
    return Boolean(this.shown || entered || this.scrolled || this.notice || this.scope.handoffs.size > 0);
  }

  /** Whether the action has changed only how something looks. It costs a pass over all that is drawn. */
  restyled(): Element | undefined {
    const { attribution, styles } = this;
    return attribution.own.count > 0 || this.expected.kind === "none"
      ? styles?.firstChanged(currentScan(), attribution, this.pressed)
      : undefined;
  }

  /** Whether the action has put up a sign that more is to come. */
  looksBusy(): boolean {
    const sign = ({ facts }: TreeEntry) =>
      facts.busy || facts.role === "progressbar" || (facts.disabled && facts.focused) || /(…|\.\.\.)$/.test(facts.name);
    return Boolean(this.shown?.some((entry) => entry.dom.isConnected && sign(entry)));
  }

  /** A menu that opens with the focus is more than styling. */
  private offersControls(came: TreeEntry[]): boolean {
    const known = came.length > 0 ? new Set(this.before?.entries.map(({ dom }) => dom)) : undefined;
    return came.some(({ facts, dom }) => facts.actionable && !known?.has(dom));
  }

  /** Takes what a drawing loop changed just after the input, and once only, for the action's answer. */
  private judgeLoopChanges(): string | undefined {
    const { attribution } = this;
    for (const [place, loopChange] of attribution.loopChanges) {
      const prompt = loopChange.at - (attribution.begunAt ?? 0) < loopChange.period + DRAWING_LOOP_MS;
      // A tick that came after the wait had no time to show that it repeats, and is too late for an answer.
      if (loopChange.at > attribution.waitedUntil) attribution.loopChanges.delete(place);
      else if (loopChange.period <= DRAWING_LOOP_MS && prompt && loopChange.hasTickedSince())
        attribution.adopt(place, loopChange);
    }
    return attribution.loopChanges.size > 0
      ? "a timer of the app changed something, which may have been its answer"
      : undefined;
  }

  private async repainting(): Promise<Pick<ActionEffects, "repainted" | "doubt">> {
    const { pressed, selected, shown } = this;
    const passing = shown?.find(({ facts }) => facts.name);
    if (passing) return { repainted: `${quote(passing.facts.name)} showed for a moment` };
    const restyled = this.restyled();
    if (restyled) return { repainted: `${describe(restyled)} looks different` };
    if (this.animated) return { repainted: `${describe(this.animated)} was animated` };
    if (pressed?.matches("select, input") && CSS.supports("selector(:open)") && matches(pressed, ":open")) {
      return { repainted: "the browser's own picker opened; use set to choose" };
    }
    const focused = focusedElement();
    if (pressed && focused && focused !== this.focused) {
      if (isSliderHandle(focused)) return { repainted: "the slider took the focus, so the arrow keys move it" };
      // A code editor or a terminal keeps the field that takes its keys out of sight.
      const unseen = isTextField(focused) && !focused.readOnly;
      if (unseen) return { repainted: "the focus entered a field" };
    }
    const now = selection();
    if (this.selects && now.key !== selected.key && (this.expected.kind === "keys" || !now.empty)) {
      return { repainted: now.empty && selected.empty ? "the caret moved" : "the selection changed" };
    }
    return this.canvases.judge();
  }

  async conclude(): Promise<ActionEffects> {
    flushChanges();
    const { attribution, scope, before, arrived, missed, notice, clickLost } = this;
    const loopDoubt = this.judgeLoopChanges();
    const after = lastRead();
    const told = { arrived, missed, notice, clickLost, handoffs: [...scope.handoffs], messages: takeMessages() };
    if (!before || !after) return { ...told, ambient: [] };
    const { own, styling, other } = attribution.sort(before, after);
    const changed = says(own.came) !== says(own.went) || this.offersControls(styling.came);
    const aside = [...other.came, ...other.went, ...(changed ? [] : [...styling.came, ...styling.went])];
    const adrift = ({ dom, facts }: TreeEntry): boolean =>
      this.drifting.has(dom) ||
      (facts.role === "iframe" && isElement(dom) && attribution.other.wrote(dom) && !attribution.own.wrote(dom));
    const ambient = [...new Set([...aside, ...after.entries.filter(adrift)].map(({ facts }) => facts.handle))];
    const title = document.querySelector("title");
    const ambientTitle = Boolean(title && attribution.other.holds(title) && !attribution.own.holds(title));
    if (changed && this.pressed) forgetHover();
    if (changed) return { ...told, ambient, ambientTitle };
    const { repainted, doubt } = await this.repainting();
    const leaveTo = this.pressed && !repainted && scope.handledNearby ? pointToLeaveFor() : undefined;
    if (this.pressed && repainted) forgetHover();
    const late = [...scope.pending].find(
      ({ kind, delay }) => kind === "timer" && delay > LATE_TIMER_MS.min && delay <= LATE_TIMER_MS.max,
    );
    const waiting = late && scope.handledNearby ? `it set ${late.label}` : undefined;
    return {
      ...told,
      ambient,
      ambientTitle,
      leaveTo,
      repainted: repainted ?? (notice && "a message appeared"),
      doubt: doubt ?? loopDoubt ?? scope.unseen ?? waiting,
    };
  }
}

let current: ActionWatch | undefined;

export const openWatch = (): ActionWatch | undefined => current;

export function watchEffects(): void {
  onChange((change) => {
    current?.attribution.add(change);
    noteSelfChange(change);
    finishCharts(change);
  });
}

/** Says that input is about to come. The next reading is the one that its effects are measured from. */
export function expectInput(expected: Expectation): void {
  current = new ActionWatch(expected);
}

/** Ends the watch, and tells what lies behind the differences between the readings at its two ends. */
export async function conclude(): Promise<ActionEffects> {
  const watch = current;
  try {
    return (await watch?.conclude()) ?? { ambient: [], handoffs: [], messages: takeMessages() };
  } finally {
    if (current === watch) {
      watch?.canvases.stop();
      current = undefined;
      endScope();
    }
  }
}
