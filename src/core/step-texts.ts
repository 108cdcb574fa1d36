// Which texts of a step are templates: its values, which are sent to the app, and its locators.
import type { Action, Locator } from "./action.js";
import { literalText, mapStrings } from "./template.js";

/** A copy of an action with each of its values passed through `change`. */
export function mapValues(action: Action, change: (text: string) => string): Action {
  switch (action.verb) {
    case "set":
    case "expect-count":
    case "expect-number":
      return { ...action, value: change(action.value) };
    case "state":
      return { ...action, value: action.value === null ? null : change(action.value) };
    case "type":
    case "expect-url":
      return { ...action, text: change(action.text) };
    case "dialog":
    case "expect":
      return action.text === undefined ? action : { ...action, text: change(action.text) };
    case "open":
      return { ...action, url: change(action.url) };
    case "push":
      return { ...action, payload: change(action.payload) };
    case "upload":
      return { ...action, files: action.files.map((file) => change(file)) };
    default:
      return action;
  }
}

/** A copy of an action with each of its locators passed through `change`. */
export function mapLocators(action: Action, change: (locator: Locator) => Locator): Action {
  if (action.verb === "wait") return { ...action, any: action.any.map(change), fail: action.fail?.map(change) };
  if (action.verb === "expect-order") return { ...action, targets: action.targets.map(change) };
  const copy = { ...action };
  if ("target" in copy && copy.target !== undefined) copy.target = change(copy.target);
  if (copy.verb === "drag") copy.to = change(copy.to);
  if (copy.verb === "scroll" && copy.until !== undefined) copy.until = change(copy.until);
  return copy;
}

export const literalLocator = (locator: Locator): Locator => mapStrings(locator, literalText);

/** The step that does just what this one says, and names no variable. */
export const literalAction = (action: Action): Action => mapLocators(mapValues(action, literalText), literalLocator);
