// `doctor --live`: proves on the system's calculator that a tree and a picture can be read, and that input arrives.
import type { Diagnosis, Executor } from "../../src/core/executor.js";
import type { UiNode } from "../../src/core/observation.js";
import { count, quote } from "../../src/core/text.js";
import { checkCapture, diagnosis, type LiveCheck, liveTest } from "../shared/doctor.js";
import { poll } from "../shared/poll.js";

/** Each key by its label, or by its identifier on macOS and Windows, which holds in every language. */
const SUM = [
  /^(7|seven|num7Button)$/i,
  /^([×*]|multiply( by|Button)?)$/i,
  /^(6|six|num6Button)$/i,
  /^(=|equals?(Button)?)$/i,
];
const CLEAR = /^(all ?clear|clear|clear display.*|AC|C)$/i;
const ANSWER_MS = 10_000;

const isButton = (node: UiNode, label: RegExp): boolean =>
  node.role === "button" && [node.name, node.id, node.description].some((text) => text && label.test(text));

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
};

export async function tryCalculator(
  names: readonly string[],
  open: (app: string) => Promise<Executor>,
): Promise<Diagnosis[]> {
  for (const name of names) {
    const found = await liveTest("Desktop", () => open(name), CHECKS, "See docs/desktop.md, under Troubleshooting.");
    if (!found[0]?.detail.startsWith("No app called")) return found;
  }
  return [diagnosis("Desktop live test", "absent", "no calculator is installed", `Install ${names[0]}.`)];
}
