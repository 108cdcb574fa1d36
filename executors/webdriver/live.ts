// `doctor --live`: tries on a real browser what its driver is known to get wrong, or to do in silence.
import type { Executor } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { checkCapture, type LiveCheck, type LiveTest, performOn, whyUnconfirmed } from "../shared/doctor.js";
import { open } from "./open.js";

const PAGE = `<!doctype html><meta charset="utf-8"><button onclick="this.textContent = 'Pressed'">Press</button>
<input aria-label="Name"> <button onclick="this.textContent = confirm('Sure?') ? 'Accepted' : 'Dismissed'">Ask</button>
<div style="height: 5000px"></div>`;

const handleOf = async (executor: Executor, name: string) =>
  (await executor.observe()).nodes.find((node) => node.name === name)?.handle;
const spotOf = async (executor: Executor, name: string) => ({ handle: (await handleOf(executor, name)) ?? "" });

const CHECKS: Record<string, LiveCheck> = {
  async input(executor) {
    await performOn(executor, { verb: "press", target: await spotOf(executor, "Press") });
    const problem = (await handleOf(executor, "Pressed")) ? undefined : "a press did not reach the page";
    return { problem, detail: `${executor.info.environment.browser} took a press` };
  },
  capture: checkCapture,
  typing: async (executor) => ({
    detail: "text was typed and read back",
    problem: whyUnconfirmed(
      await performOn(executor, { verb: "set", target: await spotOf(executor, "Name"), value: "Åse" }),
    ),
  }),
  async dialog(executor) {
    await performOn(executor, { verb: "press", target: await spotOf(executor, "Ask") });
    await performOn(executor, { verb: "dialog", answer: "accept" });
    const problem = (await handleOf(executor, "Accepted")) ? undefined : "a dialog did not wait for its answer";
    return { problem, detail: "a dialog waited for its answer" };
  },
  async scroll(executor) {
    for (const _ of [1, 2]) await performOn(executor, { verb: "scroll", dx: 0, dy: 200 });
    const { y = 0 } = (await executor.observe()).scroll ?? {};
    return {
      problem: y > 300 ? undefined : `two scrolls of 200 moved the page by ${y}`,
      detail: "two scrolls moved the page",
    };
  },
};

export const browserTest = (endpoint: string, remedy: string): LiveTest<TargetOf<"webdriver">> => ({
  name: `webdriver:${endpoint}`,
  target: { kind: "webdriver", endpoint },
  open: (target, options) =>
    open(target, {
      ...options,
      url: `data:text/html,${encodeURIComponent(PAGE)}`,
      offline: /^(firefox|chrome)$/.test(endpoint),
    }),
  checks: CHECKS,
  remedy,
});
