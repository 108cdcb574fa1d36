// A model's word that it succeeded is not taken on trust: it names a text that proves it, and an assertion looks for that.
import type { Action } from "../../core/action.js";
import type { Observation } from "../../core/observation.js";
import { didNotHold, type Outcome } from "../../core/outcome.js";
import type { Plan } from "../../core/planner.js";
import { literalText } from "../../core/template.js";
import { quote } from "../../core/text.js";
import { actionText } from "../../snapshot/action-text.js";
import { holdsQuote, nodesShowing } from "../critic/quotes.js";

export type MissionEnd = NonNullable<Plan["end"]>;

const PROOF = /\bProof:\**\s*["“«]?(.+?)["”»]?\.?\s*$/i;

const UNCHECKED = "No assertion checked its claim.";

/** The text that a last reply names as its proof. */
export const proofIn = (reply: string): string | undefined => PROOF.exec(reply)?.[1];

/** The element that shows the whole of a text. */
export function nodeShowing(text: string, screen: Observation) {
  const holds = (words?: string) => words !== undefined && holdsQuote(words, text);
  // What a field holds was typed by the model, and proves nothing.
  return nodesShowing(text, screen).find((node) => !node.editable && holds(node.text ?? node.name));
}

/** `masked` is `screen` as the model was shown it. */
export function assertionOf(proof: string, screen: Observation, masked: Observation): Action {
  const shown = nodeShowing(proof, masked);
  const node = shown && screen.nodes[masked.nodes.indexOf(shown)];
  const target = { role: node?.role ?? "text", name: literalText(node?.name || proof) };
  return { verb: "expect", target, state: "visible" };
}

/** How a mission ends, given the outcome of the assertion that checks its claim. */
export function checkedEnd(end: MissionEnd, outcome: Outcome | undefined, proof?: string): MissionEnd {
  const assertion = outcome && actionText(outcome.action);
  if (outcome?.verdict === "satisfied")
    return { ...end, reason: `${end.reason} Its claim was checked: ${assertion} holds.` };
  if (!outcome || !didNotHold(outcome)) return { ...end, reason: `${end.reason} ${UNCHECKED}` };
  const reason = `The model claimed success, but its proof ${quote(proof ?? "")} is not on the screen.`;
  return { ...end, status: "step_limit", reason };
}
