// `doctor --live`: proves on a real device that a tree and a picture can be read, and that input arrives.
import type { Executor } from "../../../src/core/executor.js";
import { count } from "../../../src/core/text.js";
import { checkCapture, type LiveCheck } from "../doctor.js";

const DISTANCE = 120;

/** Scrolling a little and back is input that changes no setting. The list may be at either end. */
async function inputArrives(executor: Executor): Promise<boolean> {
  const scroll = async (dy: number) => {
    const seen = await executor.observe();
    const delivery = await executor.perform({ verb: "scroll", dx: 0, dy }, { seen, settleMs: 1000 });
    return delivery.status === "delivered" ? (delivery.scrolled?.y ?? 0) : 0;
  };
  const moved = (await scroll(DISTANCE)) || (await scroll(-DISTANCE));
  if (moved) await scroll(-moved);
  return moved !== 0;
}

/** For the device's own Settings app. */
export const SETTINGS_CHECKS: Record<string, LiveCheck> = {
  async tree(executor) {
    const { nodes, degenerate, presenceDetail } = await executor.observe();
    const detail = presenceDetail ?? `Settings has ${count(nodes.length, "element")}`;
    return { detail, problem: nodes.length === 0 || degenerate ? detail : undefined };
  },
  capture: checkCapture,
  input: async (executor) => ({
    detail: "a swipe scrolled Settings",
    problem: (await inputArrives(executor)) ? undefined : "a swipe was sent, and Settings did not scroll",
  }),
};
