import { createHash } from "node:crypto";
import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";

/** The share of their controls that two screens must have in common to resemble each other. */
const SHARED_CONTROLS = 0.5;

/** Numbers, times, prices, and ids that mix letters with digits. A long fraction is a fault, so it is kept apart. */
const LONG_FRACTION = /\d[.,]\d{7,}/g;
const GENERATED_ID = /\b(?=[a-f-]*\d)[\da-f][\da-f-]{5,}\b/g;
const NUMBER = /\p{Nd}+(?:[.,:/ -]\p{Nd}+)*/gu;
const TIME_UNIT = /# ?(?:[ap]\.?m\b\.?|(?:milli)?sec(?:ond)?s?\b|min(?:ute)?s?\b|hours?\b|m?s\b)/g;

/** Typed values shorter than this occur in ordinary text too. */
const SHORTEST_ECHO = 4;

/** A text with what is only data taken out: "$42.00" and "$7.50" agree, and "$NaN" does not. */
export function wording(text: string, typed: Iterable<string> = []): string {
  let folded = fold(text);
  for (const value of typed) if (folded.includes(value)) folded = folded.replaceAll(value, "…");
  if (!/\p{Nd}/u.test(folded)) return folded;
  return folded.replace(LONG_FRACTION, "#…").replace(GENERATED_ID, "#").replace(NUMBER, "#").replace(TIME_UNIT, "#");
}

/** The form in which `wording` takes a typed value, or nothing for one that it should not look for. */
export function echoOf(value: string): string | undefined {
  const folded = fold(value);
  return folded.length >= SHORTEST_ECHO ? folded : undefined;
}

export const digest = (data: string | Uint8Array): string =>
  createHash("sha1").update(data).digest("base64url").slice(0, 16);

/** Values that the app, and not a person, must have put in a field. */
const FAULTY_VALUE = /\b(?:NaN|undefined|null)\b|\[object |\{\{/;

function lineOf(node: UiNode, typed: readonly string[]): string {
  const text = wording(node.text ? `${node.name} ${node.text}` : node.name, typed);
  const states = [node.expanded, node.selected, node.disabled, node.invalid, node.modal].map((on) => (on ? 1 : 0));
  return `${node.role} ${states.join("")} ${text} ${FAULTY_VALUE.exec(node.value ?? "")?.[0] ?? ""}`;
}

interface IdentityOptions {
  /** From `echoOf`, for each value that the run has typed. */
  typed: readonly string[];
  /** The checks can look beyond the viewport, so scrolling leads to nothing new. */
  wholePage: boolean;
}

/** The nodes that make a screen what it is. What lies behind a modal is not among them. */
export function nodesOfScreen({ nodes }: Observation, wholePage: boolean): UiNode[] {
  const shown = ["visible", "covered", ...(wholePage ? ["offscreen"] : [])];
  return nodes.filter((node) => shown.includes(node.visibility));
}

/**
 * The same for two observations that say the same, whatever their clocks, counters, field values, focus and address.
 * Lines count once, so a list is the same with two equal rows as with three.
 */
export function textKey(observation: Observation, { typed, wholePage }: IdentityOptions): string {
  const { viewport, dialog } = observation;
  const lines = new Set(nodesOfScreen(observation, wholePage).map((node) => lineOf(node, typed)));
  const head = [viewport.width, viewport.height, wording(dialog?.message ?? "", typed)];
  return digest([...head, ...[...lines].sort()].join("\n"));
}

/** Differs for two screens with one `textKey` whose data takes other room: in longer numbers, or in more rows. */
export function extentKey(observation: Observation): string {
  const nodes = nodesOfScreen(observation, true);
  const numbered = nodes.map(({ name, text = "" }) => name + text).filter((said) => /\p{Nd}/u.test(said));
  return digest([nodes.length, ...new Set(numbered.map((said) => said.replace(/\p{Nd}/gu, "0")))].join("\n"));
}

/** The share of two sets that they have in common, from 0 to 1. Two empty sets are alike. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared === 0 && a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** Most of their controls are the same. */
export function resembles(a: Observation, b: Observation): boolean {
  const controls = ({ nodes }: Observation) =>
    new Set(nodes.filter((node) => node.actionable).map((node) => `${node.role} ${wording(node.name)}`));
  return likeness(controls(a), controls(b)) >= SHARED_CONTROLS;
}
