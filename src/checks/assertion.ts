// How a check writes the assertion of an exported Playwright test, which fails while the defect is there.
import type { Finding } from "../core/finding.js";

/** The lines around a finding's steps. */
export interface TestAssertion {
  first?: string[];
  last: string[];
  /** It makes the last step itself. */
  takesLastStep?: boolean;
  /** It needs this import. */
  imports?: string;
}

export interface AssertionContext {
  finding: Finding;
  /** Locators of the finding's first two elements, where it has them. */
  one?: string;
  other?: string;
  /** The locator of what the last step pressed, if it was a press. */
  lastPressed(): string | undefined;
  /** A call of a function in src/findings/export/playwright/helpers, which the test file then carries. */
  call(helper: string, ...args: string[]): string;
  /** A string literal. Text from an app must reach the test only through this. */
  literal(text: string): string;
}

export type AssertionWriter = (context: AssertionContext) => TestAssertion | undefined;

export const WITHIN_A_PIXEL = "toBeLessThanOrEqual(1)";
export const SHOWS_SOMETHING =
  'await expect(page.getByText(/\\S/).or(page.locator("img, svg, canvas")).filter({ visible: true }).first()).toBeVisible();';

/** The strings in double quotes in one of our own sentences. */
export const quotedIn = (text = ""): string[] =>
  (text.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((part) => JSON.parse(part));

/** The start of a text, up to where another run's data, a cut or a masked secret may differ. */
export function stableStart(text = ""): string {
  const unmasked = text.replace(/\{\{[A-Z][A-Z\d_]*\}\}.*/s, "");
  return (/^.{12}.*?(?=\d{3}|https?:|…|$)/s.exec(unmasked)?.[0] ?? unmasked).trim();
}

/** Polls a helper until `matcher` holds. The first of its `args` is a locator. */
export function expectMeasure(
  { call, one }: AssertionContext,
  helper: string,
  matcher: string,
  args = [one],
): TestAssertion | undefined {
  const given = args.filter((each) => each !== undefined);
  if (given.length < args.length) return undefined;
  const value = `async () => ${call(helper, ...given)}`.replace(/^async (?!.*\bawait\b)/, "");
  return { last: [`await expect(${given[0]}).toBeAttached();`, `await expect.poll(${value}).${matcher};`] };
}

/** No uncaught error, or no failed request, has this text in it. */
export function expectNoFault({ call, literal }: AssertionContext, list: "errors" | "requests", text: string) {
  const those = text ? `.filter((each) => each.includes(${literal(text)}))` : "";
  return {
    first: [`const faults = ${call("watchFaults", "page")};`],
    last: [`expect((await faults()).${list}${those}).toEqual([]);`],
  };
}

/** These lines hold once the page's requests have ended. */
export const expectWhenQuiet = ({ call }: AssertionContext, ...lines: string[]): TestAssertion => ({
  first: [`const quiet = ${call("watchFaults", "page")};`],
  last: ["await quiet();", ...lines],
});
