// Recognises a login by the shape of its form, which is the same in every language and on every platform.
import type { Observation, UiNode } from "../core/observation.js";
import { nodesOfScreen, wording } from "./identity.js";

/** Beside its password a login asks for a user name, and perhaps for a company or a captcha. */
const MOST_FIELDS = 3;
const LOGIN_PATH = /\/(log[-_]?[io]n|sign[-_]?in|sso|authorize|authenticate|sessions?\/new)(\.\w+)?\/?$/i;
const CODE_NAME = /\b(t?otp|2fa|mfa)\b|(verification|authentication|authenticator|one.time) code/i;

const fills = (node: UiNode, what: string): boolean => node.rules?.autocomplete?.includes(what) ?? false;

export const isOneTimeCode = (node: UiNode): boolean =>
  fills(node, "one-time-code") || CODE_NAME.test(`${node.name} ${node.rules?.fieldName ?? ""}`);

/** The fields that can be typed in, search boxes aside. */
export const fieldsOn = (observation: Observation): UiNode[] =>
  nodesOfScreen(observation, true).filter((node) => (node.editable || node.secure) && node.role !== "searchbox");

/**
 * The fields of the form that asks for one existing password or a one-time code, if the screen has such a form. One that
 * sets a new password is not a login.
 */
export function loginFormOn(observation: Observation): UiNode[] | undefined {
  const fields = fieldsOn(observation);
  return fields
    .filter((node) => node.secure || isOneTimeCode(node))
    .map(({ form }) => fields.filter((node) => node.form === form))
    .find(
      (form) =>
        form.length <= MOST_FIELDS &&
        form.filter((node) => node.secure).length <= 1 &&
        !form.some((node) => fills(node, "new-password")),
    );
}

/** The same for one form wherever it shows, and whatever it holds. */
export const formKey = (fields: readonly UiNode[]): string =>
  fields.map((node) => node.rules?.fieldName ?? node.id ?? wording(node.name || (node.placeholder ?? ""))).join("\n");

/** Whether the path, or the route in the fragment, is one that login pages usually have. It is a hint, and no proof. */
export function isLoginAddress(url: string | undefined): boolean {
  if (!url || !URL.canParse(url)) return false;
  const { pathname, hash } = new URL(url);
  return LOGIN_PATH.test(pathname) || LOGIN_PATH.test(hash.replace(/\?.*/s, ""));
}

/** Whether `now` asks for a login that `expected` did not ask for. */
export function loginInstead(now: Observation, expected: Observation): boolean {
  const [form, known] = [loginFormOn(now), loginFormOn(expected)];
  if (form && (!known || formKey(form) !== formKey(known))) return true;
  return isLoginAddress(now.url) && !isLoginAddress(expected.url);
}
