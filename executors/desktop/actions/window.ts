import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { already, DELIVERED, quoteAll, verified } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import { addressOf, type DesktopWindow } from "../cua.js";
import { type AppWindow, isModal, pickWindow, titleOf } from "../view/windows.js";
import { type ActionContext, act, isSheet, refuse, wasSent } from "./context.js";
import { pressElement } from "./press.js";

const MOVE_MS = 4000;
const ANSWERS = {
  accept: /^(ok|yes|allow|continue|apply|done|open|select|save)$/i,
  dismiss: /^(cancel|no|not now|don['’]t allow|close)$/i,
};

type Test = (window: DesktopWindow, allWindows: DesktopWindow[]) => Promise<boolean> | boolean;

/** Does `change` unless `test` holds already, and reads the window list until it does. */
async function changeWindow(
  { system, bridge }: ActionContext,
  appWindow: AppWindow,
  test: Test,
  change: () => Promise<Delivery>,
): Promise<Delivery> {
  const holds = async () => {
    const allWindows = await system.windows(bridge);
    const window = allWindows.find(({ id }) => id === appWindow.window.id);
    return window !== undefined && test(window, allWindows);
  };
  if (await holds()) return already();
  const delivery = await change();
  if (!wasSent(delivery)) return delivery;
  return verified((await poll(holds, { timeoutMs: MOVE_MS, everyMs: 50 })) === true);
}

function raise(context: ActionContext, appWindow: AppWindow): Promise<Delivery> {
  const { bridge, system, view } = context;
  const inFront: Test = async (window, allWindows) => {
    const focused = await system.focusedWindow(bridge);
    // A sheet has the focus in place of its window.
    return (
      window.onScreen &&
      (focused === window.id || allWindows.some((each) => each.id === focused && isSheet(view, each)))
    );
  };
  return changeWindow(context, appWindow, inFront, async () => {
    if (!appWindow.window.onScreen && appWindow.top) await act(context, appWindow.top, { op: "restore" });
    const { error } = await bridge.call("tool", { name: "bring_to_front", args: addressOf(appWindow.window) });
    return error ? { status: "not_delivered", detail: quote(error.message, 200) } : DELIVERED;
  });
}

export async function window(context: ActionContext, { op, which }: ExactOf<"window">): Promise<Delivery> {
  const { view, tracker } = context;
  const appWindow = which === undefined ? view.appWindow : pickWindow(view.appWindows, which);
  if (typeof appWindow === "string")
    return { status: "not_delivered", detail: appWindow, hint: "Name one by its number." };
  const present = appWindow.window.id === view.appWindow.window.id;
  if (!present && isModal(view.appWindow)) {
    return {
      status: "intercepted",
      detail: `the dialog ${quote(titleOf(view.appWindow))} is in the way`,
      hint: "Answer it first.",
    };
  }
  if (op === "switch" || op === "raise") tracker.switchTo(appWindow);
  if (op === "switch") return present ? already(titleOf(appWindow)) : verified(true, titleOf(appWindow));
  if (appWindow.window.isPanel && op !== "close")
    return refuse("unsupported", "a panel floats above the other windows", "Use window switch or window close.");
  if (op === "raise") return raise(context, appWindow);
  const { top } = appWindow;
  if (!top) return refuse("unsupported", "accessibility does not know this window");
  if (op === "close") return act(context, top, { op });
  const minimized: Test = ({ onScreen }) => !onScreen;
  return changeWindow(context, appWindow, minimized, () => act(context, top, { op }));
}

/** Answers a dialog or a sheet by its usual button. */
export async function dialog(context: ActionContext, { answer, text }: ExactOf<"dialog">): Promise<Delivery> {
  if (text !== undefined) return refuse("unsupported", "a desktop dialog's field is filled in with set");
  const buttons = context.view.entries.filter(
    ({ node }) => node.role === "button" && node.visibility === "visible" && !node.disabled,
  );
  const matching = buttons.filter(({ node }) => ANSWERS[answer].test(node.name));
  // A title bar's Close comes first, and the dialog's own buttons last.
  const [button, second] = matching.length > 1 ? matching.filter(({ node }) => !/^close$/i.test(node.name)) : matching;
  const pressed = button && !second ? await pressElement(context, button.element) : undefined;
  if (pressed) return pressed;
  const { top } = context.view.appWindow;
  if (answer === "dismiss" && top && (top.role === "dialog" || isModal(context.view.appWindow)))
    return act(context, top, { op: "close" });
  const names = buttons.map(({ node }) => node.name);
  return refuse("unsupported", `no one button of the dialog means ${answer}`, `Press one of ${quoteAll(names, 12)}.`);
}
