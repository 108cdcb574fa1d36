import type { PageView } from "../../snapshot/page/view.js";
import type { AvailableMove, MoveContext } from "./move.js";

/** Parts that only the system's file chooser has, in GTK, Qt, Windows and AppKit. */
const PART = /^(file chooser widget|file ?name:?|parent directory|save as:?|(open|save)-panel)$/i;
const TITLE = /^(open|save|export|import|(choose|select)( an?)? (file|folder|directory))\b/i;
/** The titles of the toolkits' own choosers, which have hundreds of controls. */
const FONT_OR_COLOUR = /^(pick|select|choose)\b.*\b(font|colou?r)$|^(fonts|colou?rs?)$/i;

export function choosesFiles({ nodes }: PageView): boolean {
  const dialog = nodes.find(({ role }) => role === "dialog");
  return (
    dialog !== undefined &&
    (TITLE.test(dialog.name) || nodes.some(({ name, id = "" }) => PART.test(name) || PART.test(id)))
  );
}

/** The toolkit's choosers are no part of the app, and one for files changes the user's. The scout only leaves them. */
export function outsideFileChooser(
  available: AvailableMove[],
  view: PageView,
  { policy, capabilities }: MoveContext,
): AvailableMove[] {
  const files = !policy.allowWrites && choosesFiles(view);
  if (!capabilities.userFiles || !(files || FONT_OR_COLOUR.test(view.observation.title))) return available;
  return available.map((option) =>
    option.type === "exit" && !/^back\b/i.test(option.words)
      ? option
      : { ...option, type: "command", skip: option.skip ?? (files ? "writes" : "sampled") },
  );
}
