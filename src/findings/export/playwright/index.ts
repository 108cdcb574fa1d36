// A Playwright test file that needs nothing but @playwright/test.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { type Conditions, DEFAULT_VIEWPORT } from "../../../core/conditions.js";
import { usageError } from "../../../core/errors.js";
import { packageFile } from "../../../core/paths.js";
import { oneLine, quote } from "../../../core/text.js";
import { endsInAssertion, type Flow } from "../flow.js";
import { assertionFor } from "./assertions.js";
import { Code, comment, literal, options } from "./code.js";
import { needsSettling, stepLines } from "./steps.js";

interface PlaywrightOptions {
  /** JavaScript in place of TypeScript. */
  plain?: boolean;
  offline?: boolean;
}

interface HelperSource {
  ts: string;
  js: string;
  types: string[];
  needs: string[];
}

/** The origin under which a test serves a local folder to itself. */
const FOLDER_ORIGIN = "http://folder.localhost";

function siteOf(target: string): { origin: string; path: string; folder?: string } {
  const [, origin, path] = /^(https?:\/\/[^/?#]+|\{\{.*?\}\})(.*)$/is.exec(target) ?? [];
  if (origin) return { origin, path: path || (origin.startsWith("{{") ? "" : "/") };
  if (!target.startsWith("file:"))
    throw usageError(`Playwright drives web pages, and not ${quote(target)}. Use --format xcuitest or journey.`);
  const { search, hash } = new URL(target);
  const file = fileURLToPath(target);
  const isFolder = statSync(file, { throwIfNoEntry: false })?.isDirectory();
  const page = isFolder ? "" : encodeURIComponent(basename(file));
  return { origin: FOLDER_ORIGIN, path: `/${page}${search}${hash}`, folder: isFolder ? file : dirname(file) };
}

function settingsOf({ viewport = DEFAULT_VIEWPORT, ...conditions }: Conditions): string {
  return options({
    viewport: `{ width: ${viewport.width}, height: ${viewport.height} }`,
    deviceScaleFactor: conditions.scale,
    hasTouch: conditions.touch,
    isMobile: conditions.mobile,
    userAgent: conditions.userAgent && literal(conditions.userAgent),
    colorScheme: conditions.appearance && literal(conditions.appearance),
    locale: conditions.locale && literal(conditions.locale),
  });
}

function conditionLines({ rtl, textScale }: Conditions): string[] {
  const sizes = textScale && `{ standard: ${Math.round(16 * textScale)}, fixed: ${Math.round(13 * textScale)} }`;
  return [
    ...(rtl
      ? ['await context.addInitScript(() => addEventListener("DOMContentLoaded", () => (document.dir = "rtl")));']
      : []),
    ...(sizes ? [`await (await context.newCDPSession(page)).send("Page.setFontSizes", { fontSizes: ${sizes} });`] : []),
  ];
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

class TestFile {
  readonly unexpressed: string[] = [];
  private readonly code = new Code();
  private readonly imports = new Set<string>();

  constructor(private readonly how: PlaywrightOptions) {}

  text(flows: readonly Flow[]): string {
    const { code } = this;
    const base = siteOf(flows[0]?.target ?? "").origin;
    const bySettings = new Map<string, string[]>();
    for (const flow of flows) {
      const settings = settingsOf(flow.conditions ?? {});
      bySettings.set(settings, [...(bySettings.get(settings) ?? []), "", ...this.test(flow, base)]);
    }
    const body = [...bySettings].flatMap(([settings, tests]) => {
      const lines = [`test.use(${settings});`, ...tests];
      return bySettings.size > 1 ? ["", "test.describe(() => {", ...indented(lines), "});"] : lines;
    });
    const address = [
      `const BASE_URL = process.env.PROOFWALK_BASE_URL ?? ${code.text(base)};`,
      "test.use({ baseURL: BASE_URL });",
    ];
    const helpers = this.helpers();
    const types = this.how.plain ? [] : [...new Set(helpers.flatMap((helper) => helper.types))].sort();
    const names = ["expect", ...types.map((type) => `type ${type}`), "test"];
    const head = [`import { ${names.join(", ")} } from "@playwright/test";`, ...this.imports];
    const sources = helpers.flatMap((helper) => ["", this.how.plain ? helper.js : helper.ts]);
    const advice = comment("Exported by proofwalk. Set PROOFWALK_BASE_URL to test another build.");
    return `${[...head, "", advice, ...address, ...body, ...sources].join("\n")}\n`;
  }

  private test(flow: Flow, base: string): string[] {
    const { code, unexpressed } = this;
    const { finding, conditions = {} } = flow;
    const { origin, path, folder } = siteOf(flow.target);
    const assertion = !finding || endsInAssertion(flow) ? undefined : assertionFor(flow, finding, code, unexpressed);
    if (assertion?.imports) this.imports.add(assertion.imports);
    const steps = assertion?.takesLastStep ? flow.steps.slice(0, -1) : flow.steps;
    const start = origin !== base ? code.text(origin + path) : path ? code.text(path) : "BASE_URL";
    const settles = needsSettling(steps);
    const body = [
      ...(folder ? [`await ${code.call("serveFolder", "context", literal(origin), literal(folder))};`] : []),
      ...(this.how.offline ? [`await ${code.call("stayOffline", "context", "BASE_URL")};`] : []),
      ...conditionLines(conditions),
      ...(assertion?.first ?? []),
      ...(settles ? [`const settled = await ${code.call("watchWork", "page")};`] : []),
      ...(steps.some(({ action }) => action.verb === "keep") ? ["const kept = new Map();"] : []),
      `await page.goto(${start});`,
      ...(settles ? ["await settled();"] : []),
      ...stepLines(steps, { code, unexpressed, signs: !finding }),
      ...(assertion?.last ?? []),
    ];
    const usesContext = body.some((line) => /\bcontext\b/.test(line.replace(/"(?:[^"\\]|\\.)*"/g, "")));
    const facts = [
      finding?.measured && `Measured: ${finding.measured}`,
      finding?.expected && `Expected: ${finding.expected}`,
    ];
    return [
      ...facts.flatMap((fact) => (fact ? comment(fact) : [])),
      `test(${literal(oneLine(flow.name, 200))}, async ({ page${usesContext ? ", context" : ""} }) => {`,
      ...indented(steps.length > 20 ? [`test.setTimeout(${steps.length * 2000});`, ...body] : body),
      "});",
    ];
  }

  private helpers(): HelperSource[] {
    const all: Record<string, HelperSource> = JSON.parse(
      readFileSync(packageFile("dist", "playwright-helpers.json"), "utf8"),
    );
    const names = this.code.helpers;
    for (const name of names) for (const need of all[name]?.needs ?? []) names.add(need);
    return [...names].flatMap((name) => all[name] ?? []);
  }
}

/** `unexpressed` has a line for each step or finding that the file cannot express. Its test fails there. */
export function playwrightOf(flows: readonly Flow[], how: PlaywrightOptions = {}) {
  const file = new TestFile(how);
  return { source: file.text(flows), unexpressed: file.unexpressed };
}
