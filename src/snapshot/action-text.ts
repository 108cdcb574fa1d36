import type { Action, Locator } from "../core/action.js";
import { fillIn, mapStrings } from "../core/template.js";
import { oneLine, quote, quoteValue } from "../core/text.js";
import { parseLocator } from "./locator.js";
import { nodeLabel } from "./node-text.js";

const NETWORK_FAULTS = { fail: "fail", refuse: "get a 403", drop: "get no answer", slow: "slow", normal: "normal" };

export function locatorText(locator: Locator): string {
  if (typeof locator === "string") {
    const parsed = parseLocator(locator);
    if (parsed.by === "scope") return `${locatorText(parsed.inner)} in ${locatorText(parsed.scope)}`;
    if (parsed.by === "position")
      return `${locatorText(parsed.of)} (${parsed.index < 0 ? "the last" : `number ${parsed.index + 1}`})`;
    if (parsed.by !== "label") return oneLine(locator, 120);
    return parsed.role ? nodeLabel({ role: parsed.role, name: parsed.label }) : quote(parsed.label);
  }
  if ("handle" in locator) return "an element";
  if ("x" in locator) return `the point ${Math.round(locator.x)},${Math.round(locator.y)}`;
  const label = nodeLabel({ ...locator, role: locator.role ?? "element", name: locator.name ?? "" });
  const place = locator.nth === undefined ? "" : ` (number ${locator.nth + 1}${locator.of ? ` of ${locator.of}` : ""})`;
  return `${label}${locator.within ? ` by ${quote(locator.within, 50)}` : ""}${place}`;
}

const optional = (word: string, locator: Locator | undefined): string =>
  locator ? ` ${word} ${locatorText(locator)}` : "";

function pressWord({ button, count, holdMs, modifiers }: Extract<Action, { verb: "press" }>): string {
  const manner = holdMs
    ? "long-"
    : count === 2
      ? "double-"
      : count === 3
        ? "triple-"
        : button && button !== "left"
          ? `${button}-`
          : "";
  return `${modifiers?.length ? `${modifiers.join("+")}+` : ""}${manner}press`;
}

/** An action as one line that a person could follow, such as `set textbox "Email" to "a@b.example"`. */
export function actionText(template: Action): string {
  return `${verbText(mapStrings(template, (text) => fillIn(text)))}${template.optional ? ", if it is there" : ""}`;
}

const OPERATOR_WORDS = {
  "=": "",
  "!=": "other than ",
  "<": "under ",
  "<=": "at most ",
  ">": "over ",
  ">=": "at least ",
};

function verbText(action: Action): string {
  switch (action.verb) {
    case "press":
      return `${pressWord(action)} ${locatorText(action.target)}`;
    case "cursorclick":
    case "hover":
    case "reveal":
      return `${action.verb} ${locatorText(action.target)}`;
    case "set":
      return `set ${locatorText(action.target)} to ${quoteValue(action.value, 80)}`;
    case "type":
      return `type ${quoteValue(action.text, 80)}${optional("into", action.target)}`;
    case "key":
      return `key ${oneLine(action.keys, 40)}${(action.times ?? 1) > 1 ? ` ${action.times} times` : ""}${optional("in", action.target)}`;
    case "drag":
      return `drag ${locatorText(action.target)} to ${locatorText(action.to)}`;
    case "swipe":
      return `swipe ${action.direction}${optional("on", action.target)}`;
    case "scroll":
      return `scroll by ${action.dx},${action.dy}${optional("in", action.target)}${optional("until", action.until)}`;
    case "upload":
      return `upload ${action.files.map((file) => quote(file)).join(", ")}${optional("to", action.target)}`;
    case "dialog":
      return `${action.answer} the dialog${action.text === undefined ? "" : ` with ${quote(action.text, 80)}`}`;
    case "open":
      return `open ${quote(action.url, 200)}`;
    case "back":
    case "forward":
      return `go ${action.verb}`;
    case "reload":
    case "restart":
      return action.verb;
    case "viewport":
      return `set the viewport to ${action.width}x${action.height}`;
    case "appearance":
      return `set the appearance to ${action.mode}`;
    case "orientation":
      return `turn to ${action.orientation}`;
    case "textsize":
      return `set the text size to ${oneLine(action.size, 50)}`;
    case "permission":
      return `${action.state} the permission ${quote(action.name)}`;
    case "location":
      return `set the location to ${action.latitude},${action.longitude}`;
    case "timezone":
      return `set the time zone to ${oneLine(action.zone, 50)}`;
    case "network":
      return `make requests${action.containing ? ` with ${quote(action.containing)}` : ""} ${NETWORK_FAULTS[action.mode]}`;
    case "translate":
      return "let the browser translate the page";
    case "state":
      return `${action.value === null ? "remove" : "set"} ${action.area} state ${quote(action.key)}`;
    case "button":
      return `press the ${oneLine(action.name, 30)} button of the device`;
    case "push":
      return "send a push notification";
    case "app":
      return `${action.op} ${action.id ? quote(action.id) : "the app"}`;
    case "menu":
      return `choose the menu item ${action.path.map((item) => quote(item, 40)).join(" > ")}`;
    case "window":
      return `${action.op === "switch" ? "switch to" : action.op} ${action.which ? `window ${quote(action.which, 60)}` : "the window"}`;
    case "native":
      return `run the driver's command ${quote(action.command)}`;
    case "wait":
      return `wait for ${action.any.map(locatorText).join(" or ")}${action.fail?.length ? `, failing on ${action.fail.map(locatorText).join(" or ")}` : ""}`;
    case "gone":
      return `wait until ${locatorText(action.target)} is gone`;
    case "expect":
      return `expect ${locatorText(action.target)} ${action.not ? "not " : ""}to ${action.state === "text" ? `read ${quote(action.text ?? "")}` : `be ${action.state}`}`;
    case "expect-state":
      return `expect ${locatorText(action.target)} to be ${action.state}`;
    case "expect-count":
      return `expect ${OPERATOR_WORDS[action.is]}${oneLine(action.value, 40)} of ${locatorText(action.target)}`;
    case "expect-number":
      return `expect the number of ${locatorText(action.target)} to be ${OPERATOR_WORDS[action.is]}${oneLine(action.value, 40)}`;
    case "expect-order":
      return `expect ${action.targets.map(locatorText).join(" before ")}`;
    case "expect-url":
      return `expect the address ${action.not ? "not " : ""}to have ${quote(action.text, 200)}`;
    case "expect-form":
      if (action.target === "submit:") return `send the form and expect it to be ${action.result}`;
      return `press ${locatorText(action.target)} and expect the form to be ${action.result}`;
    case "keep":
      return `keep ${action.count ? "the count of " : ""}${locatorText(action.target)} as ${action.name}`;
    case "pause":
      return `pause ${action.seconds} s`;
  }
}
