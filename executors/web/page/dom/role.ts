import { getRole } from "dom-accessibility-api";
import { matches } from "./unshadowed.js";

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Roles of things that take a press or a value. */
export const CONTROL_ROLES = words(
  "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider " +
    "spinbutton switch tab textbox treeitem",
);

/** Roles whose content is their name. */
export const NAMED_BY_CONTENT = words(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
    "rowheader switch tab tooltip treeitem",
);

/** Where ARIA gives no role, or we use another: by tag, then by the type of an input. */
const BY_TAG = new Map(
  Object.entries({ canvas: "canvas", iframe: "iframe", frame: "iframe", svg: "img", video: "video", audio: "audio" }),
).set("meter", "meter");
const BY_TYPE = new Map(Object.entries({ file: "button", color: "button", hidden: "generic" }));
const PLAIN_TAGS = words("div span p b i em strong small label body html br code pre tbody thead tfoot slot");

export const isEditingHost = (element: Element): boolean =>
  element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;

/** The ARIA role, or `canvas`, `iframe`, `video`, `audio`; `generic` where there is none. */
export function roleOf(element: Element): string {
  const tag = element.localName;
  if (element.hasAttribute("role")) {
    const role = element.getAttribute("role")?.trim().split(/\s+/)[0]?.toLowerCase();
    if (role === "none" || role === "presentation") {
      if (!matches(element, "a[href],button,input,select,textarea,iframe")) return "generic";
    } else if (role && tag !== "iframe") return role === "image" ? "img" : role;
  }
  if (element.hasAttribute("contenteditable") && isEditingHost(element)) return "textbox";
  if (PLAIN_TAGS.has(tag)) return "generic";
  if (tag === "td") return "cell";
  if (tag === "img") return "img";
  if (tag === "th" && /^row/.test(element.getAttribute("scope") ?? "")) return "rowheader";
  if ((tag === "header" || tag === "footer") && element.closest("article,aside,main,nav,section")) return "generic";
  const role = BY_TAG.get(tag) ?? getRole(element);
  if (role && role !== "none" && role !== "presentation") return role;
  if (element instanceof HTMLInputElement) return BY_TYPE.get(element.type) ?? "textbox";
  return tag === "a" ? (matches(element, "[*|href]") ? "link" : "generic") : tag === "button" ? tag : "generic";
}
