import type { Locator } from "../core/action.js";
import type { Point } from "../core/geometry.js";

/** Points of the viewport, pixels of a capture, fractions of the viewport, or points of the whole screen. */
export type PointSpace = "pt" | "px" | "n" | "screen";

export type ParsedLocator =
  | { by: "ref"; ref: string }
  | { by: "mark"; mark: number }
  | { by: "id" | "css" | "xpath"; value: string }
  | { by: "point"; space: PointSpace; point: Point }
  | { by: "label"; label: string; role?: string }
  /** `Oslo >> Edit` is "Edit" in the row, card or section that has "Oslo". */
  | { by: "scope"; scope: string; inner: string }
  /** `Edit >> #2` is the second "Edit". `index` counts from 0, and is -1 for `#last`. */
  | { by: "position"; of: string; index: number };

/** What may stand before the colon of `role:label`. Any other word there is a part of the label. */
const ROLES = new Set(
  `alert alertdialog article banner button canvas cell checkbox columnheader combobox complementary contentinfo dialog
  field figure form generic grid gridcell group heading iframe image img link list listbox listitem main menu menubar
  menuitem menuitemcheckbox menuitemradio navigation option progressbar radio radiogroup region row rowheader scrollbar
  search searchbox slider spinbutton status submit switch tab table tablist tabpanel text textbox toolbar tooltip tree treeitem
  window`.split(/\s+/),
);

const CONTAINER =
  /^(alertdialog|article|banner|complementary|contentinfo|dialog|form|grid|group|list|listitem|main|menu|navigation|radiogroup|region|row|table|tabpanel|toolbar)$/;

/** Before ` >> `, an element with such a role stands for itself, and any other for the row or card around it. */
export const isContainer = (role = ""): boolean => CONTAINER.test(role);

const NUMBER = String.raw`(-?(?:\d+\.?\d*|\.\d+))`;
const POINT = new RegExp(String.raw`^(?:(pt|px|n|screen):\s*)?${NUMBER}\s*,\s*${NUMBER}$`);

function unquote(text: string): string {
  const inner = /^"(.*)"$/s.exec(text)?.[1];
  return inner === undefined ? text : inner.replace(/\\(["\\])/g, "$1");
}

/** One part of a locator, up to a ` >> ` that is not inside its quotes. */
const SCOPE_PART = /((?:[a-z]+:\s*)?"(?:[^"\\]|\\.)*"|(?!(?:[a-z]+:\s*)?").*?\S)\s>>\s+(?=\S)/gsy;

function scoped(text: string): ParsedLocator | undefined {
  const last = [...text.matchAll(SCOPE_PART)].at(-1);
  if (!last) return undefined;
  const scope = text.slice(0, last.index) + last[1];
  const inner = text.slice(last.index + last[0].length);
  const place = /^#([1-9]\d*|last)$/.exec(inner)?.[1];
  if (!place) return { by: "scope", scope, inner };
  return { by: "position", of: scope, index: place === "last" ? -1 : Number(place) - 1 };
}

/** Reads an element as the command line names it. Anything that is no other form is a label. */
export function parseLocator(written: string): ParsedLocator {
  const text = written.trim();
  const narrowed = scoped(text);
  if (narrowed) return narrowed;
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

/** The words by which a locator names its element. */
export function labelIn(locator: Locator): string | undefined {
  if (typeof locator !== "string") return "name" in locator ? locator.name : undefined;
  const parsed = parseLocator(locator);
  if (parsed.by === "scope") return labelIn(parsed.inner);
  if (parsed.by === "position") return labelIn(parsed.of);
  return parsed.by === "label" ? parsed.label : undefined;
}
