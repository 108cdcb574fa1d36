// Corrects xa11y's macOS elements where they differ from those of the other systems.
import type { RawElement } from "../../protocol.js";

const words = (constant: string): string =>
  constant
    .replace(/^AX/, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase();

/** The corrections for an element, from its native attributes. None for an element of another system. */
export function fromAx(element: RawElement, native: Record<string, unknown>): Partial<RawElement> {
  const { ax_role: role, ax_subrole: subrole, ax_identifier: id, AXValue: value } = native;
  if (typeof role !== "string") return {};
  const kind = typeof subrole === "string" && subrole !== "AXUnknown" ? subrole : undefined;
  const fixes: Partial<RawElement> = {
    // AppKit numbers the views that were given no identifier.
    identifier: typeof id === "string" && id && !id.startsWith("_NS:") ? id : undefined,
    modal: element.modal || role === "AXSheet",
    editable: element.editable || role === "AXComboBox",
  };
  // xa11y does not read the role description, which AppKit makes from the subrole.
  if (kind && !element.name && !element.description && element.actions.includes("press"))
    fixes.description = words(kind);
  if (kind === "AXSortButton") fixes.nativeRole = "column header";
  if (role === "AXMenuButton" || role === "AXDisclosureTriangle") fixes.role = "button";
  if (role === "AXDisclosureTriangle") fixes.expanded = value === 1;
  if (kind === "AXSwitch" || kind === "AXTabButton") fixes.checked = value === 1 ? "on" : "off";
  // A scroller counts from 0 to 1, whatever limits it gives.
  if (role === "AXScrollBar" && element.range) fixes.range = { ...element.range, min: 0, max: 1 };
  return fixes;
}
