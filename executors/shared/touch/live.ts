// `doctor --live`: tries, in a real device's Settings app, what the stand-ins of the tests can only assume.
import type { ExactAction } from "../../../src/core/action.js";
import type { Executor } from "../../../src/core/executor.js";
import { count } from "../../../src/core/text.js";
import { checkCapture, type LiveCheck, performOn, whyUnconfirmed } from "../doctor.js";
import { poll } from "../poll.js";
import { isLandscape } from "./picture.js";

const DISTANCE = 120;
const LEAVE_MS = 5000;

/** Scrolling a little and back is input that changes no setting. The list may be at either end. */
async function inputArrives(executor: Executor): Promise<boolean> {
  const scroll = async (dy: number) => {
    const delivery = await performOn(executor, { verb: "scroll", dx: 0, dy });
    return delivery.status === "delivered" ? (delivery.scrolled?.y ?? 0) : 0;
  };
  const moved = (await scroll(DISTANCE)) || (await scroll(-DISTANCE));
  if (moved) await scroll(-moved);
  return moved !== 0;
}

/** The first of these changes that cannot be read back. Closing the executor puts them back. */
async function firstFailure(executor: Executor, actions: ExactAction[]): Promise<string | undefined> {
  for (const action of actions) {
    const why = whyUnconfirmed(await performOn(executor, action));
    if (why) return `${action.verb}: ${why}`;
  }
  return undefined;
}

const rotation: LiveCheck = async (executor) => {
  const detail = "the tree, the picture and a swipe agree in landscape";
  const wasLandscape = isLandscape((await executor.observe()).viewport);
  // On most iPhones, Settings stays upright.
  const skipped = await firstFailure(executor, [{ verb: "orientation", orientation: "landscape" }]);
  if (skipped) return { detail, skipped: `Settings did not turn (${skipped})` };
  const arrives = await inputArrives(executor);
  const { unusable } = await executor.capture();
  const stayed = isLandscape((await executor.observe()).viewport);
  if (!wasLandscape) await performOn(executor, { verb: "orientation", orientation: "portrait" });
  if (!stayed) return { detail, problem: "reading the screen turned it back to portrait" };
  return { detail, problem: arrives ? unusable : "a swipe in landscape did not scroll Settings" };
};

const typing: LiveCheck = async (executor) => {
  const { nodes } = await executor.observe();
  const field = nodes.find(({ editable, role, id }) => editable && (role === "searchbox" || /^search/i.test(id ?? "")));
  const told = field?.value === "" ? "an empty field reads as empty" : "an empty field reads as its placeholder";
  const detail = `text was typed, read back and erased; ${told}`;
  if (!field) return { detail, skipped: "the first screen of Settings has no search field" };
  const set = (handle: string, value: string) => firstFailure(executor, [{ verb: "set", target: { handle }, value }]);
  const problem = await set(field.handle, "wifi");
  const filled = (await executor.observe()).nodes.find(({ value }) => value === "wifi");
  return { detail, problem: problem ?? (await set((filled ?? field).handle, "")) };
};

const lifecycle: LiveCheck = async (executor) => {
  const detail = "leaving Settings was noticed, and it started again";
  const is = (wanted: string) =>
    poll(async () => (await executor.observe()).presence === wanted, { timeoutMs: LEAVE_MS });
  await performOn(executor, { verb: "button", name: "home" });
  const left = await is("background");
  await performOn(executor, { verb: "restart" });
  if (!left) return { detail, problem: "the home button was pressed, and Settings still counts as in front" };
  return { detail, problem: (await is("running")) ? undefined : "Settings did not start again" };
};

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
  rotation,
  typing,
  lifecycle,
  settings: async (executor) => ({
    detail: "the appearance and the text size were changed and read back",
    problem: await firstFailure(executor, [
      { verb: "appearance", mode: "dark" },
      { verb: "appearance", mode: "light" },
      { verb: "textsize", size: "130%" },
    ]),
  }),
};
