// For each kind of finding, an assertion that fails while the defect is there.
import type { Finding, Kind } from "../../../core/finding.js";
import type { Flow } from "../flow.js";
import { element } from "./actions.js";
import { type Code, comment, literal } from "./code.js";
import { byCss } from "./locators.js";
import { fail } from "./steps.js";

/** The lines around a finding's steps. */
export interface Assertion {
  first?: string[];
  last: string[];
  /** It makes the last step itself. */
  takesLastStep?: boolean;
  /** It needs this import. */
  imports?: string;
}

interface Subject {
  finding: Finding;
  flow: Flow;
  code: Code;
  /** The finding's first two elements, where it has them. */
  one?: string;
  other?: string;
}

type Writer = (subject: Subject) => Assertion | undefined;

/** The strings in double quotes in one of our own sentences. */
const quotedIn = (text = ""): string[] => (text.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((part) => JSON.parse(part));

/** The start of a text, up to where another run's data, a cut or a masked secret may differ. */
function steadyStart(text: string): string {
  const unmasked = text.replace(/\{\{[A-Z][A-Z\d_]*\}\}.*/s, "");
  return (/^.{12}.*?(?=\d{3}|https?:|…|$)/s.exec(unmasked)?.[0] ?? unmasked).trim();
}

const measured =
  (helper: string, matcher: (finding: Finding) => string, pick = ({ one }: Subject) => [one]): Writer =>
  (subject) => {
    const args = pick(subject).filter((each) => each !== undefined);
    if (args.length < pick(subject).length) return undefined;
    const value = `async () => ${subject.code.call(helper, ...args)}`.replace(/^async (?!.*\bawait\b)/, "");
    return {
      last: [`await expect(${args[0]}).toBeAttached();`, `await expect.poll(${value}).${matcher(subject.finding)};`],
    };
  };

const both = ({ one, other }: Subject) => [one, other];
const withinAPixel = (): string => "toBeLessThanOrEqual(1)";
const holds = (): string => "toBe(true)";

const faults =
  (list: "errors" | "requests", pattern: (finding: Finding) => string | undefined): Writer =>
  ({ finding, code }) => {
    const text = pattern(finding);
    const those = text ? `.filter((each) => each.includes(${literal(text)}))` : "";
    return {
      first: [`const faults = ${code.call("watchFaults", "page")};`],
      last: [`expect((await faults()).${list}${those}).toEqual([]);`],
    };
  };

function rawText({ finding, one }: Subject): Assertion | undefined {
  const token = quotedIn(finding.measured)[0]?.replace(/…$/, "");
  if (!one || !token) return undefined;
  if (!/^(textbox|searchbox|combobox|spinbutton)$/.test(finding.elements[0]?.role ?? ""))
    return {
      last: [
        `await expect(${one}).toContainText(/\\S/);`,
        `await expect(${one}).not.toContainText(${literal(token)});`,
      ],
    };
  const shown = "(field) => field.value || field.placeholder";
  return { last: [`await expect.poll(async () => ${one}.evaluate(${shown})).not.toContain(${literal(token)});`] };
}

function deadControl({ flow, code }: Subject): Assertion | undefined {
  const { action, outcome } = flow.steps.at(-1) ?? {};
  if (action?.verb !== "press") return undefined;
  const pressed = code.call("hasEffect", element(action.target, { code, known: outcome?.element }));
  return { takesLastStep: true, last: [`expect(await ${pressed}, "the press has an effect").toBe(true);`] };
}

function audit({ finding }: Subject): Assertion | undefined {
  const rule = /\(axe[\w-]*, ([\w-]+)\)\.$/.exec(finding.summary)?.[1];
  if (!rule) return undefined;
  return {
    imports: 'import { AxeBuilder } from "@axe-core/playwright";',
    last: [`expect((await new AxeBuilder({ page }).withRules(${literal(rule)}).analyze()).violations).toEqual([]);`],
  };
}

const SOMETHING = 'page.getByText(/\\S/).or(page.locator("img, svg, canvas")).filter({ visible: true })';

/** The message may come only after the page's requests have ended, and a blank page is no cure. */
function errorPage({ finding, code }: Subject): Assertion | undefined {
  const message = steadyStart(quotedIn(finding.measured)[0] ?? "").slice(0, 60);
  if (!message) return undefined;
  return {
    first: [`const quiet = ${code.call("watchFaults", "page")};`],
    last: [
      "await quiet();",
      `await expect(${SOMETHING}.first()).toBeVisible();`,
      `await expect(page.getByText(${literal(message)}).filter({ visible: true })).toHaveCount(0);`,
    ],
  };
}

const WRITERS: Partial<Record<Kind, Writer>> = {
  overlap: measured("overlapOf", withinAPixel, both),
  "clipped-text": measured("cutOff", withinAPixel),
  overflow: measured("pastTheWindow", withinAPixel),
  protrusion: measured("outOf", withinAPixel, ({ one, other }) => (other ? [one, other] : [one])),
  "stray-wrap": measured(
    "wrapsAlone",
    () => "toBe(false)",
    ({ other }) => [other],
  ),
  "low-contrast": measured(
    "contrastOf",
    ({ expected = "" }) => `toBeGreaterThanOrEqual(${/\d(\.\d)?/.exec(expected)?.[0] ?? 4.5})`,
  ),
  "broken-image": measured("hasLoaded", holds),
  "distorted-image": measured("stretchOf", () => "toBeLessThanOrEqual(1.2)"),
  "small-target": measured("isEasyToHit", holds, ({ one, finding }) => [
    one,
    literal(/ is hard to tap: it is \d/.test(finding.summary) ? "finger" : "mouse"),
  ]),
  "obscured-control": measured("isUncovered", holds),
  // The glyph of an icon font is no name.
  "unnamed-control": ({ one }) =>
    one ? { last: [`await expect(${one}).toHaveAccessibleName(/[^\\s\\ue000-\\uf8ff]/);`] } : undefined,
  "raw-text": rawText,
  "blank-screen": () => ({ last: [`await expect(${SOMETHING}.first()).toBeVisible();`] }),
  "error-page": errorPage,
  "stuck-loading": ({ one, code }) =>
    one
      ? {
          first: [`const quiet = ${code.call("watchFaults", "page")};`],
          last: ["await quiet();", `await expect(${one}).toBeHidden();`],
        }
      : undefined,
  "dead-control": deadControl,
  "page-error": faults("errors", ({ summary }) =>
    steadyStart(
      quotedIn(summary)
        .at(-1)
        ?.replace(/^\w*Error: /, "") ?? "",
    ),
  ),
  "failed-request": faults("requests", ({ measured }) =>
    steadyStart(quotedIn(measured)[0]?.replace(/\?.*/s, "") ?? ""),
  ),
  crash: () => ({ last: ["await page.waitForTimeout(1000);", "expect(await page.evaluate(() => true)).toBe(true);"] }),
  a11y: audit,
};

/** Where nothing can measure the finding, the test fails until someone writes its assertion, and `unexpressed` says so. */
export function assertionFor(flow: Flow, finding: Finding, code: Code, unexpressed: string[]): Assertion {
  const [one, other] = finding.elements.slice(0, 2).map(({ selector }) => {
    if (!selector) return undefined;
    if (!flow.framed) return `page.${byCss(selector)}`;
    return `(await ${code.call("inAnyFrame", "page", `(frame) => frame.${byCss(selector)}`)})`;
  });
  const written = finding.source === "measured" && WRITERS[finding.kind]?.({ finding, flow, code, one, other });
  if (written) return written;
  unexpressed.push(`${finding.id} cannot be measured, so its test fails until you write an assertion`);
  const advice = "No check measures this. Once it is fixed, put an assertion such as toHaveScreenshot in its place.";
  return { last: [comment(advice), fail(finding.summary)] };
}
