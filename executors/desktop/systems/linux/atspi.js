// The parts of AT-SPI that xa11y does not reach, called with dbus-send: selections, carets and some actions.
import { run } from "../../../shared/process.js";
import { Silence } from "../../bridge.js";
const ROOT = "/org/a11y/atspi/accessible/root";
const REPLY_MS = 6000;
const MOST_ACTIONS = 4;
const SELECTABLE = new Set(["tab", "list_item", "table_row", "tree_item"]);
const dbusSend = (...args) => run("dbus-send", ["--print-reply=literal", `--reply-timeout=${REPLY_MS}`, ...args], { timeoutMs: 2 * REPLY_MS });
const lastWord = (reply) => reply?.split(/\s+/).at(-1);
const pathIn = (reply) => /\/[\w/]+/.exec(reply ?? "")?.[0];
/** The address of the accessibility bus, where the session has one. */
export async function accessibilityBus() {
    const { ok, stdout } = await dbusSend("--session", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress");
    return ok ? stdout.trim() : undefined;
}
export class Atspi {
    bus;
    lines = new Map();
    /** Undefined where the element has no such method. `line` is a connection to use in place of the bus. */
    async call(at, method, args = [], line) {
        this.bus ??= accessibilityBus();
        const bus = await this.bus;
        if (!bus)
            return undefined;
        const name = method.startsWith("org.") ? method : `org.a11y.atspi.${method}`;
        const result = await dbusSend(line ? `--peer=${line}` : `--bus=${bus}`, `--dest=${at.bus}`, at.path, name, ...args);
        if (result.ok)
            return result.stdout.trim();
        if (!result.timedOut && !result.stderr.includes("NoReply"))
            return undefined;
        throw new Silence("The app did not answer. Wait, then try again.");
    }
    async succeeds(...call) {
        return lastWord(await this.call(...call)) === "true";
    }
    /**
     * GTK 3 answers nothing more on a connection until the action that came by it returns, and one that runs a dialog
     * returns when the dialog closes. So actions go by the app's own socket, and the bus stays free for reading.
     */
    async privateLine({ bus }) {
        if (this.lines.has(bus))
            return this.lines.get(bus);
        const root = { bus, path: ROOT };
        const line = await this.call(root, "Application.GetApplicationBusAddress");
        const open = line?.startsWith("unix:path=") && (await this.call(root, "Accessible.GetRole", [], line).catch(() => ""));
        this.lines.set(bus, open ? line : undefined);
        return this.lines.get(bus);
    }
    async doAction(at, wanted) {
        for (let index = 0; index < MOST_ACTIONS; index++) {
            const name = await this.call(at, "Action.GetName", [`int32:${index}`]);
            if (!name)
                break;
            if (!wanted.test(name))
                continue;
            return (await this.call(at, "Action.DoAction", [`int32:${index}`], await this.privateLine(at))) !== undefined;
        }
        return false;
    }
    async parentOf(at) {
        const args = ["string:org.a11y.atspi.Accessible", "string:Parent"];
        return { bus: at.bus, path: pathIn(await this.call(at, "org.freedesktop.DBus.Properties.Get", args)) ?? ROOT };
    }
    async indexOf(at) {
        return Number(lastWord(await this.call(at, "Accessible.GetIndexInParent")) ?? -1);
    }
    async select(at) {
        const [parent, index] = await Promise.all([this.parentOf(at), this.indexOf(at)]);
        if (index < 0)
            return false;
        const row = lastWord(await this.call(parent, "Table.GetRowAtIndex", [`int32:${index}`]));
        if (row === undefined)
            return this.succeeds(parent, "Selection.SelectChild", [`int32:${index}`]);
        return this.succeeds(parent, "Table.AddRowSelection", [`int32:${row}`]);
    }
    async press({ address, role, nativeRole, actions }) {
        if (!address)
            return false;
        if (actions.length > 0)
            return Boolean(await this.privateLine(address)) && this.doAction(address, /^(click|press|activate|jump)$/i);
        if (nativeRole === "table cell")
            return this.select(address);
        return ((await this.doAction(address, /^(click|press|toggle|activate)$/i)) ||
            (SELECTABLE.has(role) && this.select(address)));
    }
    async activate({ address, nativeRole }) {
        return address !== undefined && nativeRole === "table cell" && this.doAction(address, /^activate$/);
    }
    async choose({ address }, index) {
        if (!address)
            return false;
        return this.succeeds(address, "Selection.SelectChild", [`int32:${index}`], await this.privateLine(address));
    }
    async chosen({ address }) {
        const path = address && pathIn(await this.call(address, "Selection.GetSelectedChild", ["int32:0"]));
        return address && path && !path.endsWith("/null") ? this.indexOf({ ...address, path }) : undefined;
    }
    async closeMenu({ address, nativeRole }) {
        if (!address || nativeRole !== "menu")
            return false;
        return this.succeeds(await this.parentOf(address), "Selection.ClearSelection");
    }
    async moveCaret({ address }, offset) {
        return address !== undefined && this.succeeds(address, "Text.SetCaretOffset", [`int32:${offset}`]);
    }
}
