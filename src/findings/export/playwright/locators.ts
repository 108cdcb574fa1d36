import type { ElementDescription, Locator } from "../../../core/action.js";
import type { Point } from "../../../core/geometry.js";
import type { Outcome } from "../../../core/outcome.js";
import { fillIn } from "../../../core/template.js";
import { isContainer, parseLocator } from "../../../snapshot/locator.js";
import { type Code, literal } from "./code.js";

/** What the run knew of the element that a step acted on. */
export type KnownElement = Outcome["element"];

/** Roles that Playwright gives to the same elements as proofwalk does. */
const SHARED_ROLES =
  /^(alert|alertdialog|button|cell|checkbox|columnheader|combobox|dialog|heading|img|link|listbox|menuitem|menuitemcheckbox|menuitemradio|option|radio|searchbox|slider|spinbutton|status|switch|tab|textbox|treeitem)$/;

const SUBMITS = "form button:not([type=button], [type=reset]), [type=submit]";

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

const byId = (id: string): string => byCss(`[id=${literal(id)}], [data-testid=${literal(id)}]`);

/** `all` is every visible match. The others are the best matches: to press, to give a value to, and to read. */
export type LocatorUse = "all" | "control" | "field" | "value";

function byLabel(root: string, { label, role }: { label: string; role?: string }, use: LocatorUse, code: Code): string {
  const text = code.text(label);
  const kind = role === "text" ? undefined : role;
  if (kind === "submit") {
    const all = `${root}.locator(${literal(SUBMITS)}).filter({ visible: true })`;
    const named = label ? `${all}.filter({ hasText: ${code.call("wording", text)} })` : all;
    return use === "control" && !label ? `(await ${code.call("ofPresentForm", named)})` : named;
  }
  if (kind && kind !== "field" && (use === "all" || !label)) {
    const all = kind === "form" ? `${root}.locator("form")` : `${root}.getByRole(${literal(kind)})`;
    if (!label) return `${all}.filter({ visible: true })`;
    const name = code.call("wording", text);
    return `${root}.getByRole(${literal(kind)}, { name: ${name} }).or(${all}.filter({ hasText: ${name} })).filter({ visible: true })`;
  }
  if (use === "all") return code.call("showing", root, text);
  const wanted = kind ?? (use === "control" ? undefined : use);
  return `(await ${code.call("named", root, text, ...(wanted ? [literal(wanted)] : []))})`;
}

/** The row, card or section that the left side of ` >> ` stands for. */
function scopeOf(scope: string, root: string, code: Code): string | undefined {
  const parsed = parseLocator(scope);
  if (parsed.by === "scope") {
    const outer = scopeOf(parsed.scope, root, code);
    return outer && scopeOf(parsed.inner, outer, code);
  }
  if (parsed.by === "label" && !isContainer(parsed.role))
    return `(await ${code.call("cardWith", root, code.text(parsed.label), code.mention("levelsToCard"))})`;
  return byWritten(scope, root, "all", code);
}

function byWritten(written: string, root: string, use: LocatorUse, code: Code): string | undefined {
  const parsed = parseLocator(written);
  const shown = use === "all" ? ".filter({ visible: true })" : "";
  switch (parsed.by) {
    case "css":
      return `${root}.${byCss(fillIn(parsed.value))}${shown}`;
    case "xpath":
      return `${root}.locator(${literal(`xpath=${fillIn(parsed.value)}`)})${shown}`;
    case "id":
      return `${root}.${byId(fillIn(parsed.value))}${shown}`;
    case "label":
      return byLabel(root, parsed, use, code);
    case "scope": {
      const scope = scopeOf(parsed.scope, root, code);
      return scope && byWritten(parsed.inner, scope, use, code);
    }
    case "position":
      return byWritten(parsed.of, root, use, code)?.concat(`.nth(${parsed.index})`);
    default:
      return undefined;
  }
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
  if (id ?? testId) return { finder: byId(fillIn(id ?? testId ?? "")), unique: true };
  if (name) return { finder: `getByText(${code.text(name)}, { exact: true })`, unique: false };
  return { finder: SHARED_ROLES.test(role) ? `getByRole(${literal(role)})` : undefined, unique: false };
}

/** The expression for an element, or undefined for one that only proofwalk can find, such as a ref. */
export function locate(
  locator: Locator,
  known: KnownElement,
  code: Code,
  use: LocatorUse = "control",
): string | undefined {
  const rooted = (finder: string): string =>
    known?.framed ? `(await ${code.call("inAnyFrame", "page", `(frame) => frame.${finder}`)})` : `page.${finder}`;
  if (typeof locator === "string") {
    if (known?.framed && known.selector) return rooted(byCss(known.selector));
    const found = byWritten(locator, "page", use, code);
    return found && (use === "all" || /\.nth\(-?\d+\)$/.test(found) ? found : `${found}.first()`);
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
