// `doctor --live`: tries, on the system's calculator, reading a tree and a picture, pressing, and keys.
import type { Diagnosis, Executor } from "../../src/core/executor.js";
import type { UiNode } from "../../src/core/observation.js";
import type { TargetOf } from "../../src/core/target.js";
import { count, quote } from "../../src/core/text.js";
import { checkCapture, diagnosis, type LiveCheck, type LiveTest, liveTest, performOn } from "../shared/doctor.js";
import { toolCall } from "../shared/live/tool-calls.js";
import { poll } from "../shared/poll.js";
import type { Bridge } from "./bridge.js";
import { openApp } from "./open.js";
import { desktopRedaction } from "./redaction.js";
import type { DesktopSystem } from "./systems/system.js";

/** Each key by its label, or by its identifier on macOS and Windows, which holds in every language. */
const SUM = [
  /^(7|seven|num7Button)$/i,
  /^([×*]|multiply( by|Button)?)$/i,
  /^(6|six|num6Button)$/i,
  /^(=|equals?(Button)?)$/i,
];
const CLEAR = /^(all ?clear|clear|clear display.*|AC|C)$/i;
const ANSWER_MS = 10_000;

/** galculator's keys are toggles. */
const isKey = ({ role }: UiNode): boolean => role === "button" || role === "switch";

const isButton = (node: UiNode, label: RegExp): boolean =>
  isKey(node) && [node.name, node.id, node.description].some((text) => text && label.test(text));

async function multiply(executor: Executor): Promise<string | undefined> {
  for (const label of [CLEAR, ...SUM]) {
    const seen = await executor.observe();
    const handle = seen.nodes.find((node) => isButton(node, label))?.handle;
    if (!handle && label === CLEAR) continue;
    if (!handle) return `it has no key like ${label.source}`;
    const delivery = await executor.perform({ verb: "press", target: { handle } }, { seen, settleMs: 1000 });
    if (delivery.status !== "delivered" && delivery.status !== "unknown") return delivery.detail;
    // A GTK 4 button acts a moment after it is pressed.
    const shown = JSON.stringify(seen.nodes);
    await poll(async () => JSON.stringify((await executor.observe()).nodes) !== shown, {
      timeoutMs: label === CLEAR ? 600 : ANSWER_MS,
      everyMs: 50,
    });
  }
  const answered = async () =>
    (await executor.observe()).nodes.some((node) => /(^|\D)42$/.test(node.value ?? node.name));
  return (await poll(answered, { timeoutMs: ANSWER_MS })) ? undefined : "7 × 6 = was pressed, and 42 did not show";
}

const CHECKS: Record<string, LiveCheck> = {
  async tree(executor) {
    const { nodes, title, degenerate, presenceDetail, skipped } = await executor.observe();
    const problem = degenerate ? `could not read ${skipped}` : presenceDetail;
    return { problem, detail: `${quote(title)} has ${count(nodes.length, "element")}` };
  },
  input: async (executor) => ({ problem: await multiply(executor), detail: "7 × 6 = gave 42" }),
  capture: checkCapture,
  async keys(executor) {
    const detail = "a key reached the window";
    const delivery = await performOn(executor, { verb: "key", keys: "5" });
    if (delivery.status === "rejected") return { detail, skipped: delivery.detail };
    const shown = async () =>
      (await executor.observe()).nodes.some((node) => !isKey(node) && /(^|\D|42)5$/.test(node.value ?? node.name));
    return {
      detail,
      problem: (await poll(shown, { timeoutMs: ANSWER_MS })) ? undefined : "5 was typed, and did not show",
    };
  },
};

/** The menu bar is always above the ordinary windows, so an empty list is a failure. */
const panelCheck =
  (panels: NonNullable<DesktopSystem["panels"]>): LiveCheck =>
  async () => ({
    detail: "the windows that float above the others can be listed",
    problem: (await panels()).length > 0 ? undefined : "panels cannot be listed, so they will have no picture or keys",
  });

const recorded = (bridge: Bridge): Bridge => ({
  call: (call, ask, timeoutMs) =>
    toolCall(
      "desktop",
      () => `${call} ${JSON.stringify(ask)}`,
      () => bridge.call(call, ask, timeoutMs),
    ),
  close: () => bridge.close(),
});

export const calculatorTest = (
  system: DesktopSystem,
  newBridge: () => Bridge,
  app: string,
): LiveTest<TargetOf<"desktop">> => ({
  name: "Desktop",
  target: { kind: "desktop", app },
  open: (target, options) => openApp({ system, bridge: recorded(newBridge()) }, target, options),
  checks: { ...CHECKS, ...(system.panels && { panels: panelCheck(system.panels) }) },
  remedy: "See docs/desktop.md, under Troubleshooting.",
});

export async function tryCalculator(system: DesktopSystem, newBridge: () => Bridge): Promise<Diagnosis[]> {
  for (const app of system.calculators) {
    const found = await liveTest(calculatorTest(system, newBridge, app), desktopRedaction(app));
    if (!found[0]?.detail.startsWith("No app called")) return found;
  }
  return [diagnosis("Desktop live test", "absent", "no calculator is installed", `Install ${system.calculators[0]}.`)];
}
