import type { Finding } from "../../src/core/finding.js";
import type { Report } from "../../src/core/report.js";
import { quote } from "../../src/core/text.js";

const viewport = { width: 1280, height: 800 };
const box = { x: 100, y: 100, width: 200, height: 40 };

export const findingOf = (text: string, more: Partial<Finding> = {}): Finding => ({
  id: "overlap-0a1b2c3d",
  kind: "overlap",
  severity: "high",
  source: "measured",
  summary: `${text} lies over ${quote(text)}`,
  measured: text,
  expected: text,
  cause: { rule: text, source: `${text}:3` },
  elements: [0, 1].map(() => ({ role: "text", name: text, text, selector: text, box })),
  viewport,
  screen: "s1",
  screens: ["s1"],
  url: text,
  conditions: { locale: text },
  places: 2,
  code: { file: text, line: 3 },
  evidence: "findings/one.png",
  repro: "findings/one.json",
  picture: { file: "screenshots/s1.png", box: { x: 0, y: 0, ...viewport }, marked: [box] },
  steps: [text, `press ${quote(text)}`],
  confirmation: "confirmed",
  ...more,
});

/** A report with `text` wherever an app, a model or a user could have put it. */
export const reportOf = (text: string, more: Partial<Report> = {}): Report => ({
  schema_version: 1,
  status: "completed",
  reason: text,
  mission: text,
  target: text,
  planner: "scout",
  claim: text,
  startedAt: "2026-01-02T03:04:05.000Z",
  durationMs: 4200,
  environment: { [text]: text },
  critic: { status: "partial", reason: text, unjudged: ["s1"] },
  steps: [
    {
      index: 1,
      action: { verb: "back" },
      text,
      verdict: "no_effect",
      summary: text,
      intent: text,
      from: "s1",
      to: "s1",
    },
  ],
  screens: [{ id: "s1", image: "screenshots/s1.png", title: text, url: text, viewport }],
  findings: [findingOf(text)],
  seenOnce: [findingOf(text, { id: "overlap-11111111" })],
  ignored: [{ ...findingOf(text, { id: "overlap-22222222" }), reason: text }],
  baseline: { run: text, gone: [findingOf(text)], notReached: [findingOf(text)] },
  coverage: {
    untried: [{ screen: "s1", control: text, why: "irreversible" }],
    held: [{ method: text, url: text, why: text }],
    skippedChecks: [{ kind: "a11y", why: text }],
    notes: [text],
  },
  ...more,
});
