import type { Executor } from "../../src/core/executor.js";

export const TRIAL_PAGE = `data:text/html,<button onclick="this.textContent='Pressed'">Press</button>`;

/** Presses the button of the trial page, takes a picture, and closes the executor. */
export async function tryBrowser(executor: Executor): Promise<string> {
  try {
    const seen = await executor.observe();
    await executor.perform(
      { verb: "press", target: { handle: seen.nodes[0]?.handle ?? "" } },
      { seen, settleMs: 5000 },
    );
    if ((await executor.observe()).nodes[0]?.name !== "Pressed") throw new Error("A press did not reach a page.");
    const { unusable } = await executor.capture();
    if (unusable) throw new Error(unusable);
    return `${executor.info.environment.browser} takes input and gives pictures`;
  } finally {
    await executor.close();
  }
}
