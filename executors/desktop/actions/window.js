import { quote } from "../../../src/core/text.js";
import { poll } from "../../shared/poll.js";
import { addressOf, windowsAbove } from "../desk.js";
import { isModal, pickPane, titleOf } from "../view/panes.js";
import { pressElement } from "./press.js";
import { act, refuse, wasSent } from "./stage.js";
const MOVE_MS = 4000;
const ANSWERS = {
    accept: /^(ok|yes|allow|continue|apply|done|open|select|save)$/i,
    dismiss: /^(cancel|no|not now|don['’]t allow|close)$/i,
};
/** Does `change` unless `test` holds already, and reads the window list until it does. */
async function bringAbout({ system, bridge }, pane, test, change) {
    const holds = async () => {
        const desk = await system.windows(bridge);
        const window = desk.find(({ id }) => id === pane.window.id);
        return window !== undefined && test(window, desk);
    };
    if (await holds())
        return { status: "delivered", readBack: { matches: true, already: true } };
    const delivery = await change();
    if (!wasSent(delivery))
        return delivery;
    return {
        status: "delivered",
        readBack: { matches: (await poll(holds, { timeoutMs: MOVE_MS, everyMs: 50 })) === true },
    };
}
function raise(stage, pane) {
    const { bridge, system } = stage;
    const inFront = async (window, desk) => {
        if (!window.onScreen)
            return false;
        if (system.focusedWindow)
            return (await system.focusedWindow()) === window.id;
        return window.z !== undefined && windowsAbove(window, desk).length === 0;
    };
    return bringAbout(stage, pane, inFront, async () => {
        if (!pane.window.onScreen && pane.top)
            await act(stage, pane.top, { op: "restore" });
        const { error } = await bridge.call("tool", { name: "bring_to_front", args: addressOf(pane.window) });
        return error ? { status: "not_delivered", detail: quote(error.message, 200) } : { status: "delivered" };
    });
}
export async function window(stage, { op, which }) {
    const { view, follower } = stage;
    const pane = which === undefined ? view.pane : pickPane(view.panes, which);
    if (typeof pane === "string")
        return { status: "not_delivered", detail: pane, hint: "Name one by its number." };
    const present = pane.window.id === view.pane.window.id;
    if (!present && isModal(view.pane)) {
        return {
            status: "intercepted",
            detail: `the dialog ${quote(titleOf(view.pane))} is in the way`,
            hint: "Answer it first.",
        };
    }
    if (op === "switch" || op === "raise")
        follower.switchTo(pane);
    if (op === "switch")
        return { status: "delivered", readBack: { matches: true, already: present, value: titleOf(pane) } };
    if (op === "raise")
        return raise(stage, pane);
    const { top } = pane;
    if (!top)
        return refuse("unsupported", "accessibility does not know this window");
    if (op === "close")
        return act(stage, top, { op });
    return bringAbout(stage, pane, ({ onScreen }) => !onScreen, () => act(stage, top, { op }));
}
/** Answers a modal dialog or a sheet by its usual button. */
export async function dialog(stage, { answer, text }) {
    if (text !== undefined)
        return refuse("unsupported", "a desktop dialog's field is filled in with set");
    const buttons = stage.view.entries.filter(({ node }) => node.role === "button" && node.visibility === "visible" && !node.disabled);
    const matching = buttons.filter(({ node }) => ANSWERS[answer].test(node.name));
    // A title bar's Close comes first, and the dialog's own buttons last.
    const [button, second] = matching.length > 1 ? matching.filter(({ node }) => !/^close$/i.test(node.name)) : matching;
    const pressed = button && !second ? await pressElement(stage, button.element) : undefined;
    if (pressed)
        return pressed;
    const { top } = stage.view.pane;
    if (answer === "dismiss" && top && isModal(stage.view.pane))
        return act(stage, top, { op: "close" });
    const names = buttons.map(({ node }) => quote(node.name, 40)).slice(0, 12);
    return refuse("unsupported", `no one button of the dialog means ${answer}`, `Press one of ${names.join(", ")}.`);
}
