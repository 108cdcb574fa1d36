import type { Offer } from "./move.js";
import type { Setting } from "./offers.js";
import type { View } from "./view.js";

/** Parts that only the system's file chooser has, in GTK, Qt, Windows and AppKit. */
const PART = /^(file chooser widget|file ?name:?|parent directory|save as:?|(open|save)-panel)$/i;
const TITLE = /^(open|save|export|import|(choose|select)( an?)? (file|folder|directory))\b/i;

function choosesFiles({ nodes }: View): boolean {
  const dialog = nodes.find(({ role }) => role === "dialog");
  return (
    dialog !== undefined &&
    (TITLE.test(dialog.name) || nodes.some(({ name, id = "" }) => PART.test(name) || PART.test(id)))
  );
}

/** A file chooser is no part of the app, and opens, makes and renames the user's files. The scout only leaves it. */
export function outsideFileChooser(offers: Offer[], view: View, { policy, capabilities }: Setting): Offer[] {
  if (!capabilities.userFiles || policy.allowWrites || !choosesFiles(view)) return offers;
  return offers.map((offer) =>
    offer.sort === "exit" && !/^back\b/i.test(offer.words)
      ? offer
      : { ...offer, sort: "command", ban: offer.ban ?? "writes" },
  );
}
