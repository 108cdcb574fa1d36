import { matchDescription } from "../screen/match.js";
/** The action with the values of its `{{NAME}}` in what is sent to the app. */
export function withValues(action, secrets) {
    const fill = (text) => secrets.expand(text);
    switch (action.verb) {
        case "set":
            return { ...action, value: fill(action.value) };
        case "state":
            return { ...action, value: action.value === null ? null : fill(action.value) };
        case "type":
            return { ...action, text: fill(action.text) };
        case "dialog":
        case "expect":
            return action.text === undefined ? action : { ...action, text: fill(action.text) };
        case "open":
            return { ...action, url: fill(action.url) };
        case "push":
            return { ...action, payload: fill(action.payload) };
        case "upload":
            return { ...action, files: action.files.map(fill) };
        default:
            return action;
    }
}
/**
 * A locator as a redacted observation spells it. A description may have been made from the app's own text, so its
 * braces are read as a variable only in a user's step, and only where the app does not show those very braces.
 */
export function asShown(locator, secrets, screen, options) {
    const spelled = (text) => secrets.redact(options.literal ? text : secrets.expand(text));
    if (typeof locator === "string") {
        // A selector goes to the page, which has the real text.
        if (/^\s*(css|xpath):/.test(locator))
            return options.literal ? locator : secrets.expand(locator);
        return /^\s*(e\d+|mark:\d+|(\w+:)?[-\d.]+,[-\d. ]+)$/.test(locator) ? locator : spelled(locator);
    }
    if ("handle" in locator || "x" in locator)
        return locator;
    const plain = secrets.redactDeep(locator);
    if (options.policy || options.literal || !`${locator.name}${locator.within}`.includes("{{"))
        return plain;
    if (matchDescription(screen, plain).length > 0)
        return plain;
    return { ...plain, name: plain.name && spelled(plain.name), within: plain.within && spelled(plain.within) };
}
/** A copy of an action with each of its locators passed through `change`. */
export function mapLocators(action, change) {
    if (action.verb === "wait")
        return { ...action, any: action.any.map(change), fail: action.fail?.map(change) };
    const copy = { ...action };
    if ("target" in copy && copy.target !== undefined)
        copy.target = change(copy.target);
    if (copy.verb === "drag")
        copy.to = change(copy.to);
    if (copy.verb === "scroll" && copy.until !== undefined)
        copy.until = change(copy.until);
    return copy;
}
