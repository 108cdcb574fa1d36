import type { ElementDescription, Locator } from "../../../core/action.js";
import type { Point } from "../../../core/geometry.js";
import type { Outcome } from "../../../core/outcome.js";
import { fillIn } from "../../../core/template.js";
import { parseLocator } from "../../../snapshot/locator.js";
import { type Code, literal } from "./code.js";

/** What the run knew of the element that a step acted on. */
export type KnownElement = Outcome["element"];

/** Roles that Playwright gives to the same elements as proofwalk does. */
const SHARED_ROLES =
  /^(alert|alertdialog|button|cell|checkbox|columnheader|combobox|dialog|heading|img|link|listbox|menuitem|menuitemcheckbox|menuitemradio|option|radio|searchbox|slider|spinbutton|status|switch|tab|textbox|treeitem)$/;

const MASK = /\{\{MASKED_\d+\}\}/;

/** Playwright has another role, or none, for these. */
function differsInPlaywright(role: string, known: KnownElement): boolean {
  if (!SHARED_ROLES.test(role)) return true;
  if (!known?.tag) return false;
  if (known.tag === "summary" || /^(file|color|date|time|month|week)/.test(known.inputType ?? "")) return true;
  return role === "textbox" && !/^(input|textarea)$/.test(known.tag);
}

/** Playwright's CSS goes through open shadow roots by itself. */
export const byCss = (selector: string): string =>
  `locator(${literal(selector.replace(/ >>> (:host > )?/g, " ").replace(/^(?=\w+=|\/\/|\.\.|["'])/, "css="))})`;

export function pointIn(locator: Locator): Point | undefined {
  if (typeof locator !== "string") return "x" in locator ? locator : undefined;
  const parsed = parseLocator(locator);
  return parsed.by === "point" && parsed.space === "pt" ? parsed.point : undefined;
}

function byWritten(written: string, code: Code): string | undefined {
  const parsed = parseLocator(written);
  if (parsed.by !== "label" && "value" in parsed) parsed.value = fillIn(parsed.value);
  if (parsed.by === "css") return byCss(parsed.value);
  if (parsed.by === "xpath") return `locator(${literal(`xpath=${parsed.value}`)})`;
  if (parsed.by === "id") return byCss(`[id=${literal(parsed.value)}], [data-testid=${literal(parsed.value)}]`);
  if (parsed.by !== "label") return undefined;
  const label = code.text(parsed.label);
  if (parsed.role && SHARED_ROLES.test(parsed.role)) return `getByRole(${literal(parsed.role)}, { name: ${label} })`;
  return `getByText(${label}).or(page.getByLabel(${label}))`;
}

function byDescription({ role = "", name, testId, id }: ElementDescription, known: KnownElement, code: Code) {
  if (testId && known?.selector.startsWith("[data-testid=") && !known.selector.includes(" > "))
    return { finder: `getByTestId(${code.text(testId)})`, unique: true };
  // A name that is only a symbol is often drawn by CSS, and Playwright does not always count that.
  const symbolOnly = Boolean(known?.selector) && !/[\p{L}\p{N}]/u.test(name ?? "");
  // A masked name may hold a key that the test is not given.
  const masked = Boolean(known?.selector) && MASK.test(name ?? "");
  if (name && !symbolOnly && !masked && !differsInPlaywright(role, known) && !id) {
    return { finder: `getByRole(${literal(role)}, { name: ${code.call("exactly", code.text(name))} })`, unique: false };
  }
  if (known?.selector) return { finder: byCss(known.selector), unique: true };
  if (id ?? testId) return { finder: byWritten(`id:${JSON.stringify(id ?? testId)}`, code), unique: true };
  if (name) return { finder: `getByText(${code.text(name)}, { exact: true })`, unique: false };
  return { finder: SHARED_ROLES.test(role) ? `getByRole(${literal(role)})` : undefined, unique: false };
}

/** The expression for an element, or undefined for one that only proofwalk can find, such as a ref. */
export function locate(locator: Locator, known: KnownElement, code: Code): string | undefined {
  const rooted = (finder: string): string =>
    known?.framed ? `(await ${code.call("inAnyFrame", "page", `(frame) => frame.${finder}`)})` : `page.${finder}`;
  if (typeof locator === "string") {
    const finder = byWritten(locator, code);
    return finder && rooted(finder);
  }
  if ("handle" in locator || "x" in locator) return undefined;
  const { within, nth } = locator;
  const apart = within !== undefined || nth !== undefined;
  if (known?.selector && (nth !== undefined || (apart && known.framed) || MASK.test(within ?? "")))
    return rooted(byCss(known.selector));
  const { finder, unique } = byDescription(locator, known, code);
  if (!finder) return undefined;
  const near = within === undefined || unique ? rooted(finder) : code.call("beside", code.text(within), rooted(finder));
  return nth === undefined || unique ? near : `${near}.nth(${nth})`;
}
