import type { PageView } from "./view.js";

const SPEAKS_OF_A_DEMO = /\b(demo|test|sample|default)\b/i;
const USER = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<=\b(?:user(?:name)?|login)\s*[:：]\s*)[^\s,|/]+/i;
const PASSWORD = /^\s*\/\s*([^\s,)]+)|\bpass(?:word)?\s*[:：]\s*([^\s,)]+)/i;

/** The account that a login page itself offers for trying the app, as in "Demo: ann@example.com / secret". */
export function demoLoginOn({ nodes }: PageView): { user: string; password: string } | undefined {
  const text = nodes.flatMap((node) => (node.editable ? [] : node.name)).join(" ");
  const offer = text.slice(Math.max(0, text.search(SPEAKS_OF_A_DEMO))).slice(0, 400);
  const user = SPEAKS_OF_A_DEMO.test(offer) ? USER.exec(offer) : null;
  const [, afterSlash, named] = (user && PASSWORD.exec(offer.slice(user.index + user[0].length))) ?? [];
  const password = afterSlash ?? named;
  return user && password ? { user: user[0], password } : undefined;
}
