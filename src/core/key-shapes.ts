// Keys that are told by their shape. The shapes are secretlint's recommended rules.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

/** The first needs files, the second is no shape, and of an address only the password is masked. */
const UNUSED_RULES = /-(gcp|filter-comments|basicauth|database-connection-string)$/;

/** What the line of secretlint that runs on Node 20 lacks: Stripe, GitLab and Google keys, JWTs, and HTTP's header. */
const MORE_SHAPES =
  /(?<![\w-])(?:[sr]k_(?:live|test)_\w{16,}|whsec_\w{16,}|glpat-[\w-]{20,}|AIza[\w-]{35}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})|(?<=\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/-]{16,}(?<!\.)=*|(?<=[Aa]uthorization\W{1,5}Basic )[\w+/]{8,}=*/g;

interface Reported {
  range: [number, number];
  /** What the rule would fill into its message. */
  message?: { KEY?: string };
}

let reported: Reported[] = [];

// The rules are called directly: secretlint's own runner is asynchronous, and reads files.
const context = {
  createTranslator: () => (_id: string, data: unknown) => data,
  report: (report: Reported) => reported.push(report),
};
const scanners = rules
  .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
  .map((rule) => rule.create(context as never, { enableIDScanRule: true }));

export function keysIn(content: string): string[] {
  reported = [];
  for (const scanner of scanners) void scanner.file?.({ content } as never);
  const keys = reported.map(({ message, range }) => message?.KEY ?? content.slice(...range));
  return [...keys.filter((key) => key.length >= 16 && !/\{\{/.test(key)), ...(content.match(MORE_SHAPES) ?? [])];
}
