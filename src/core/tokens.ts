// Credentials that are told by where they stand: in an address, or under a name in a cookie or in web storage.
import { createHash, randomInt } from "node:crypto";
import { unescape as decode } from "node:querystring";

/** Names are compared in lower case, and by their letters alone. */
const SECRET_NAME =
  /(token|secret|signature|credentials?|passw(or)?d|pwd|jwt|hmac|authorization|(api|access|auth|private|secret|subscription|license|session)key)$|^sig$/;
const LOGIN_NAME = /sess(ion)?(id)?$|sid$|auth$|^(pass|otp|ticket)$|remember|csrf|xsrf/;
/** These hold a token in one app and a product's number in another. */
const DOUBTFUL_NAME = /^(key|code|state|nonce|hash|accesskeyid|awsaccesskeyid)$/;
const PAGING_NAME = /(page|next|prev|continuation|cursor)token$/;

const PARAMETER = /(?:[?&#;]|\\u0026)([\w.%[\]-]{1,60})=([^&#\s"'`<>\\(){}…]+)/g;
const USER_INFO = /\b[a-z][\w+.-]{0,20}:\/\/([^\s/:@"<>]{0,200}):([^\s/"<>]{1,500})@/gi;
/** What follows an address in a stack trace or a sentence. */
const TRAILER = /(:\d+){1,2}$|[.,;:]$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LONGEST = 4096;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const isReference = (value: string): boolean => /\{\{|%(25)?7B%(25)?7B/i.test(value);

/** It has a long run of letters mixed with digits, or of both cases, as words, dates and slugs do not. */
function looksRandom(value: string): boolean {
  if (value.length < 16 || /[\s@]|:\/\/|^\//.test(value.replace(/^\/(?=\w{12})/, ""))) return false;
  const mixed = (run: string): boolean => (/\d/.test(run) && /[a-z]/i.test(run)) || /([a-z][A-Z].*){4}/.test(run);
  return UUID.test(value) || (value.match(/[a-z\d]{10,}/gi) ?? []).some(mixed);
}

export const isLoginName = (name: string): boolean =>
  SECRET_NAME.test(lettersOf(name)) || LOGIN_NAME.test(lettersOf(name));

/** Whether a name says that its value is a credential, and the value can be one. */
function isCredential(name: string, value: string): boolean {
  const letters = lettersOf(name);
  if (value.length > LONGEST || isReference(value) || PAGING_NAME.test(letters)) return false;
  const mixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (SECRET_NAME.test(letters)) return value.length >= (mixed ? 6 : 8) && !/^(undefined|\[object)/.test(value);
  if (LOGIN_NAME.test(letters)) return (mixed && value.length >= 8) || value.length >= 20;
  return DOUBTFUL_NAME.test(letters) && looksRandom(value);
}

/** The tokens, signatures and passwords in the addresses of a text, each as the address spells it. */
export function tokensInAddresses(text: string, depth = 2): string[] {
  const found = [...text.matchAll(USER_INFO)].flatMap(([, , password = ""]) => (isReference(password) ? [] : password));
  for (const [, name = "", written = ""] of text.matchAll(PARAMETER)) {
    const value = written.replace(TRAILER, "");
    if (isCredential(decode(name), value)) found.push(value);
    // An address may carry another, as in `?next=%2Freports%3Ftoken%3D…` or `#/reports?token=…`.
    else if (depth > 0 && /=|%3D/i.test(value)) found.push(...tokensInAddresses(decode(value), depth - 1));
  }
  return found;
}

/** The tokens in a cookie or a stored item, also inside JSON. A setting such as `theme=dark` has none. */
export function tokensInItem(name: string, value: string): string[] {
  const plain = decode(value);
  if (/^\s*[[{"]/.test(plain)) {
    try {
      const found: string[] = [];
      JSON.parse(plain, (key, item) => {
        if (typeof item === "string") found.push(...tokensInItem(/^\d*$/.test(key) ? name : key, item));
        return item;
      });
      return found;
    } catch {
      // It only begins as JSON does.
    }
  }
  // A token has no spaces, but may be kept with its scheme.
  if (/\s/.test(plain) && !/passw/i.test(name)) return /^(?:Bearer|Basic|Token) (\S+)$/i.exec(plain)?.slice(1) ?? [];
  // The id of a user or a workspace also stands in the app's addresses, and lets nobody in.
  const isId = /id$/.test(lettersOf(name)) && UUID.test(value);
  const random = !isId && value.length <= LONGEST && looksRandom(plain);
  return isCredential(name, value) || random ? [value] : [];
}

export const MASK_NAME = /^MASKED_\d+$/;
export const randomMaskName = (): string => `MASKED_${randomInt(100_000, 1_000_000)}`;
const drawn = new Map<string, string>();

/**
 * The variable that stands for a secret which nobody declared. An app has no say in it. A long value has the same name
 * in every run, so a replay that meets it again can fill it in. A short one could be guessed from that, and has not.
 */
export function maskName(value: string): string {
  if (value.length < 16 && !drawn.has(value)) drawn.set(value, randomMaskName());
  const number = 100_000 + (createHash("sha256").update(value).digest().readUInt32BE() % 900_000);
  return drawn.get(value) ?? `MASKED_${number}`;
}
