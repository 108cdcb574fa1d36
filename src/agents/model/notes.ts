import { z } from "zod";
import type { ActionOf } from "../../core/action.js";
import type { UiNode } from "../../core/observation.js";
import { didNotHold } from "../../core/outcome.js";
import type { PlannedNote, Turn } from "../../core/planner.js";
import { literalText } from "../../core/template.js";
import { oneLine, quote } from "../../core/text.js";
import { type Claim, claimSighting } from "../critic/claim.js";
import { missingQuote, nodesShowing, quotesIn } from "../critic/quotes.js";
import type { View } from "./view.js";

/** The right behaviour, as a text that is or is not on the screen. */
export const assertionFields = { should_show: z.string().nullish(), should_not_show: z.string().nullish() };

export interface Note extends Claim, z.output<z.ZodObject<typeof assertionFields>> {
  node?: UiNode;
}

function assertionOf(note: Note): ActionOf<"expect"> | undefined {
  const [shown, absent] = [note.should_show, note.should_not_show].map((text) => oneLine(text ?? ""));
  // In quotes it is a label, whatever else it looks like.
  const target = literalText(`"${(shown || absent)?.replace(/["\\]/g, "\\$&")}"`);
  return shown || absent ? { verb: "expect", target, state: shown ? "visible" : "absent" } : undefined;
}

/** A note as a finding, or why it is none. Like the critic, a planner may quote only what the screen shows. */
export async function groundNote(note: Note, view: View, turn: Turn): Promise<PlannedNote | string> {
  const { observation } = view;
  const missing = missingQuote(note, observation, `${turn.mission} ${note.should_show ?? ""}`);
  if (missing) return `Not noted: ${quote(missing, 60)} is not on this screen. Quote exactly, or quote nothing.`;
  const assertion = assertionOf(note);
  const failed = assertion && (await turn.judge(assertion));
  if (failed && !didNotHold(failed))
    return `Not noted: its assertion ${failed.verdict === "satisfied" ? "holds" : "cannot be judged"}: ${failed.summary}`;
  const showing = [note.quote, ...quotesIn(note.summary)].flatMap((text) => nodesShowing(text, observation));
  const shown = showing.find((node) => node.visibility === "visible") ?? showing[0];
  const node = note.node ?? shown;
  const sighting = claimSighting(note, node ? await turn.viewer.records([node]) : [], observation);
  return failed ? { ...sighting, kind: note.kind === "visual" ? "unmet-requirement" : note.kind, failed } : sighting;
}
