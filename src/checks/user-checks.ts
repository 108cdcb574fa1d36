// A user's own checks come from plain JavaScript, so their records and results are validated.
import { z } from "zod";
import { SEVERITIES } from "../core/finding.js";
import { oneLine } from "../core/text.js";
import { type CheckResult, incomplete, type ScreenCheck } from "./check.js";
import { FACT_NAMES } from "./facts.js";
import type { Check } from "./registry.js";

const method = z.custom<(...args: unknown[]) => unknown>((value) => typeof value === "function", "expected a function");
const words = z.string().trim().min(1);
const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const element = z.object({ role: z.string(), name: z.string(), box });

const record = z.looseObject({
  kind: z
    .string()
    .max(40)
    .regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/, "expected lower-case words with hyphens"),
  severity: z.enum(SEVERITIES),
  means: words,
  exemptions: z.array(z.looseObject({ name: words, means: words })).optional(),
  evaluate: method,
  assert: method.optional(),
});

const checkSchema = z.discriminatedUnion("sort", [
  record.extend({ sort: z.literal("screen"), needs: z.array(z.enum(FACT_NAMES)) }),
  record.extend({ sort: z.literal("step") }),
  record.extend({ sort: z.literal("scenario"), candidates: method }),
]);

const resultsSchema = z.array(
  z.discriminatedUnion("status", [
    z.object({
      status: z.literal("fail"),
      summary: words,
      key: z.string(),
      severity: z.enum(SEVERITIES).optional(),
      measured: z.string().optional(),
      expected: z.string().optional(),
      element: element.optional(),
      elements: z.array(element.extend({ text: z.string(), selector: z.string() })).optional(),
    }),
    z.object({ status: z.literal("pass") }),
    z.object({ status: z.literal("incomplete"), why: words }),
    z.object({ status: z.literal("suppressed"), exemption: words, example: z.string().optional() }),
  ]),
);

function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new Error(
    `${what}: ${error.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim()).join("; ")}`,
  );
}

/** The checks in a module's default export, which is one check or a list. */
export function userChecksIn(exported: unknown): Check[] {
  return [exported].flat().map((given) => {
    const check = parse(checkSchema, given, "its default export is no check");
    const evaluate = (...args: unknown[]): CheckResult[] => {
      const results = check.evaluate.call(given, ...args) as CheckResult[];
      parse(resultsSchema, results, "evaluate must return a list of results");
      // Its words may quote the app.
      return results.map((each) => (each.status === "fail" ? { ...each, summary: oneLine(each.summary, 400) } : each));
    };
    return { ...check, evaluate } as Check;
  });
}

/** Stands in for checks that were not loaded, so that their absence does not read as a pass. */
export const notLoaded = (why: string): ScreenCheck => ({
  kind: "custom-checks",
  sort: "screen",
  severity: "low",
  means: "The checks that the config names.",
  needs: [],
  evaluate: () => [incomplete(why)],
});
