import type { PageView } from "../../snapshot/page/view.js";
import type { MoveContext } from "./available-moves.js";
import type { AvailableMove } from "./move.js";

/** Parts that only the system's file chooser has, in GTK, Qt, Windows and AppKit. */
const PART = /^(file chooser widget|file ?name:?|parent directory|save as:?|(open|save)-panel)$/i;
const TITLE = /^(open|save|export|import|(choose|select)( an?)? (file|folder|directory))\b/i;

export function choosesFiles({ nodes }: PageView): boolean {
  const dialog = nodes.find(({ role }) => role === "dialog");
  return (
    dialog !== undefined &&
    (TITLE.test(dialog.name) || nodes.some(({ name, id = "" }) => PART.test(name) || PART.test(id)))
  );
}

/** A file chooser is no part of the app, and opens, makes and renames the user's files. The scout only leaves it. */
export function outsideFileChooser(
  available: AvailableMove[],
  view: PageView,
  { policy, capabilities }: MoveContext,
): AvailableMove[] {
  if (!capabilities.userFiles || policy.allowWrites || !choosesFiles(view)) return available;
  return available.map((option) =>
    option.type === "exit" && !/^back\b/i.test(option.words)
      ? option
      : { ...option, type: "command", skip: option.skip ?? "writes" },
  );
}
