import type { Point } from "../core/geometry.js";

/** Points of the viewport, pixels of a capture, fractions of the viewport, or points of the whole screen. */
export type PointSpace = "pt" | "px" | "n" | "screen";

export type ParsedLocator =
  | { by: "ref"; ref: string }
  | { by: "mark"; mark: number }
  | { by: "id" | "css" | "xpath"; value: string }
  | { by: "point"; space: PointSpace; point: Point }
  | { by: "label"; label: string; role?: string };

/** What may stand before the colon of `role:label`. Any other word there is a part of the label. */
const ROLES = new Set(
  `alert alertdialog article banner button canvas cell checkbox columnheader combobox complementary contentinfo dialog
  field figure form generic grid gridcell group heading iframe image img link list listbox listitem main menu menubar
  menuitem menuitemcheckbox menuitemradio navigation option progressbar radio radiogroup region row rowheader scrollbar
  search searchbox slider spinbutton status switch tab table tablist tabpanel text textbox toolbar tooltip tree treeitem
  window`.split(/\s+/),
);

const NUMBER = String.raw`(-?(?:\d+\.?\d*|\.\d+))`;
const POINT = new RegExp(String.raw`^(?:(pt|px|n|screen):\s*)?${NUMBER}\s*,\s*${NUMBER}$`);

function unquote(text: string): string {
  const inner = /^"(.*)"$/s.exec(text)?.[1];
  return inner === undefined ? text : inner.replace(/\\(["\\])/g, "$1");
}

/** Reads an element as the command line names it. Anything that is no other form is a label. */
export function parseLocator(written: string): ParsedLocator {
  const text = written.trim();
  if (/^e\d+$/.test(text)) return { by: "ref", ref: text };
  const point = POINT.exec(text);
  if (point) {
    return {
      by: "point",
      space: (point[1] ?? "pt") as PointSpace,
      point: { x: Number(point[2]), y: Number(point[3]) },
    };
  }
  const [, prefix = "", rest = ""] = /^([a-z]+):\s*(.*)$/s.exec(text) ?? [];
  if (prefix === "mark" && /^\d+$/.test(rest)) return { by: "mark", mark: Number(rest) };
  if ((prefix === "id" || prefix === "css" || prefix === "xpath") && rest) return { by: prefix, value: unquote(rest) };
  if (ROLES.has(prefix)) return { by: "label", role: prefix === "image" ? "img" : prefix, label: unquote(rest) };
  return { by: "label", label: unquote(text) };
}
