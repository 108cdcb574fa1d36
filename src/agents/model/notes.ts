import type { Sighting } from "../../core/finding.js";
import type { UiNode } from "../../core/observation.js";
import type { Viewer } from "../../core/planner.js";
import { quote } from "../../core/text.js";
import { type Claim, claimSighting } from "../critic/claim.js";
import { missingQuote, nodesShowing, quotesIn } from "../critic/quotes.js";
import type { View } from "./view.js";

export interface Note extends Claim {
  node?: UiNode;
}

/** A note as a finding, or why it is none. Like the critic, a planner may quote only what the screen shows. */
export async function groundNote(note: Note, view: View, viewer: Viewer, mission: string): Promise<Sighting | string> {
  const { observation } = view;
  const missing = missingQuote(note, observation, mission);
  if (missing) return `Not noted: ${quote(missing, 60)} is not on this screen. Quote exactly, or quote nothing.`;
  const showing = [note.quote, ...quotesIn(note.summary)].flatMap((text) => nodesShowing(text, observation));
  const shown = showing.find((node) => node.visibility === "visible") ?? showing[0];
  const node = note.node ?? shown;
  return claimSighting(note, node ? await viewer.records([node]) : [], observation);
}
