import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { already, DELIVERED, quoteAll, verified } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import { addressOf, type DeskWindow } from "../desk.js";
import { isModal, type Pane, pickPane, titleOf } from "../view/panes.js";
import { pressElement } from "./press.js";
import { act, isSheet, refuse, type Stage, wasSent } from "./stage.js";

const MOVE_MS = 4000;
const ANSWERS = {
  accept: /^(ok|yes|allow|continue|apply|done|open|select|save)$/i,
  dismiss: /^(cancel|no|not now|don['’]t allow|close)$/i,
};

type Test = (window: DeskWindow, desk: DeskWindow[]) => Promise<boolean> | boolean;

/** Does `change` unless `test` holds already, and reads the window list until it does. */
async function bringAbout(
  { system, bridge }: Stage,
  pane: Pane,
  test: Test,
  change: () => Promise<Delivery>,
): Promise<Delivery> {
  const holds = async () => {
    const desk = await system.windows(bridge);
    const window = desk.find(({ id }) => id === pane.window.id);
    return window !== undefined && test(window, desk);
  };
  if (await holds()) return already();
  const delivery = await change();
  if (!wasSent(delivery)) return delivery;
  return verified((await poll(holds, { timeoutMs: MOVE_MS, everyMs: 50 })) === true);
}

function raise(stage: Stage, pane: Pane): Promise<Delivery> {
  const { bridge, system, view } = stage;
  const inFront: Test = async (window, desk) => {
    const focused = await system.focusedWindow(bridge);
    // A sheet has the focus in place of its window.
    return (
      window.onScreen && (focused === window.id || desk.some((each) => each.id === focused && isSheet(view, each)))
    );
  };
  return bringAbout(stage, pane, inFront, async () => {
    if (!pane.window.onScreen && pane.top) await act(stage, pane.top, { op: "restore" });
    const { error } = await bridge.call("tool", { name: "bring_to_front", args: addressOf(pane.window) });
    return error ? { status: "not_delivered", detail: quote(error.message, 200) } : DELIVERED;
  });
}

export async function window(stage: Stage, { op, which }: ExactOf<"window">): Promise<Delivery> {
  const { view, follower } = stage;
  const pane = which === undefined ? view.pane : pickPane(view.panes, which);
  if (typeof pane === "string") return { status: "not_delivered", detail: pane, hint: "Name one by its number." };
  const present = pane.window.id === view.pane.window.id;
  if (!present && isModal(view.pane)) {
    return {
      status: "intercepted",
      detail: `the dialog ${quote(titleOf(view.pane))} is in the way`,
      hint: "Answer it first.",
    };
  }
  if (op === "switch" || op === "raise") follower.switchTo(pane);
  if (op === "switch") return present ? already(titleOf(pane)) : verified(true, titleOf(pane));
  if (op === "raise") return raise(stage, pane);
  const { top } = pane;
  if (!top) return refuse("unsupported", "accessibility does not know this window");
  if (op === "close") return act(stage, top, { op });
  const minimized: Test = ({ onScreen }) => !onScreen;
  return bringAbout(stage, pane, minimized, () => act(stage, top, { op }));
}

/** Answers a dialog or a sheet by its usual button. */
export async function dialog(stage: Stage, { answer, text }: ExactOf<"dialog">): Promise<Delivery> {
  if (text !== undefined) return refuse("unsupported", "a desktop dialog's field is filled in with set");
  const buttons = stage.view.entries.filter(
    ({ node }) => node.role === "button" && node.visibility === "visible" && !node.disabled,
  );
  const matching = buttons.filter(({ node }) => ANSWERS[answer].test(node.name));
  // A title bar's Close comes first, and the dialog's own buttons last.
  const [button, second] = matching.length > 1 ? matching.filter(({ node }) => !/^close$/i.test(node.name)) : matching;
  const pressed = button && !second ? await pressElement(stage, button.element) : undefined;
  if (pressed) return pressed;
  const { top } = stage.view.pane;
  if (answer === "dismiss" && top && (top.role === "dialog" || isModal(stage.view.pane)))
    return act(stage, top, { op: "close" });
  const names = buttons.map(({ node }) => node.name);
  return refuse("unsupported", `no one button of the dialog means ${answer}`, `Press one of ${quoteAll(names, 12)}.`);
}
