// The parts of AT-SPI that xa11y does not reach, called with dbus-send: selections, carets and some actions.
import { run } from "../../../shared/process.js";
import { Silence } from "../../bridge.js";
import type { RawElement } from "../../protocol.js";
import type { ElementExtras } from "../system.js";

type Address = NonNullable<RawElement["address"]>;

const ROOT = "/org/a11y/atspi/accessible/root";
const REPLY_MS = 6000;
const MOST_ACTIONS = 4;
const SELECTABLE = new Set(["tab", "list_item", "table_row", "tree_item"]);

const dbusSend = (...args: string[]) =>
  run("dbus-send", ["--print-reply=literal", `--reply-timeout=${REPLY_MS}`, ...args], { timeoutMs: 2 * REPLY_MS });
const lastWord = (reply?: string): string | undefined => reply?.split(/\s+/).at(-1);
const pathIn = (reply?: string): string | undefined => /\/[\w/]+/.exec(reply ?? "")?.[0];

/** The address of the accessibility bus, where the session has one. */
export async function accessibilityBus(): Promise<string | undefined> {
  const { ok, stdout } = await dbusSend("--session", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress");
  return ok ? stdout.trim() : undefined;
}

export class Atspi implements ElementExtras {
  private bus?: Promise<string | undefined>;
  private readonly lines = new Map<string, string | undefined>();

  /** Undefined where the element has no such method. `line` is a connection to use in place of the bus. */
  private async call(at: Address, method: string, args: string[] = [], line?: string): Promise<string | undefined> {
    this.bus ??= accessibilityBus();
    const bus = await this.bus;
    if (!bus) return undefined;
    const name = method.startsWith("org.") ? method : `org.a11y.atspi.${method}`;
    const result = await dbusSend(line ? `--peer=${line}` : `--bus=${bus}`, `--dest=${at.bus}`, at.path, name, ...args);
    if (result.ok) return result.stdout.trim();
    if (!result.timedOut && !result.stderr.includes("NoReply")) return undefined;
    throw new Silence("The app did not answer. Wait, then try again.");
  }

  private async succeeds(...call: Parameters<Atspi["call"]>): Promise<boolean> {
    return lastWord(await this.call(...call)) === "true";
  }

  /**
   * GTK 3 answers nothing more on a connection until the action that came by it returns, and one that runs a dialog
   * returns when the dialog closes. So actions go by the app's own socket, and the bus stays free for reading.
   */
  private async privateLine({ bus }: Address): Promise<string | undefined> {
    if (this.lines.has(bus)) return this.lines.get(bus);
    const root = { bus, path: ROOT };
    const line = await this.call(root, "Application.GetApplicationBusAddress");
    const open =
      line?.startsWith("unix:path=") && (await this.call(root, "Accessible.GetRole", [], line).catch(() => ""));
    this.lines.set(bus, open ? line : undefined);
    return this.lines.get(bus);
  }

  private async doAction(at: Address, wanted: RegExp): Promise<boolean> {
    for (let index = 0; index < MOST_ACTIONS; index++) {
      const name = await this.call(at, "Action.GetName", [`int32:${index}`]);
      if (!name) break;
      if (!wanted.test(name)) continue;
      return (await this.call(at, "Action.DoAction", [`int32:${index}`], await this.privateLine(at))) !== undefined;
    }
    return false;
  }

  private async parentOf(at: Address): Promise<Address> {
    const args = ["string:org.a11y.atspi.Accessible", "string:Parent"];
    return { bus: at.bus, path: pathIn(await this.call(at, "org.freedesktop.DBus.Properties.Get", args)) ?? ROOT };
  }

  private async indexOf(at: Address): Promise<number> {
    return Number(lastWord(await this.call(at, "Accessible.GetIndexInParent")) ?? -1);
  }

  private async select(at: Address): Promise<boolean> {
    const [parent, index] = await Promise.all([this.parentOf(at), this.indexOf(at)]);
    if (index < 0) return false;
    const row = lastWord(await this.call(parent, "Table.GetRowAtIndex", [`int32:${index}`]));
    if (row === undefined) return this.succeeds(parent, "Selection.SelectChild", [`int32:${index}`]);
    return this.succeeds(parent, "Table.AddRowSelection", [`int32:${row}`]);
  }

  async press({ address, role, nativeRole, actions }: RawElement): Promise<boolean> {
    if (!address) return false;
    if (actions.length > 0)
      return Boolean(await this.privateLine(address)) && this.doAction(address, /^(click|press|activate|jump)$/i);
    if (nativeRole === "table cell") return this.select(address);
    return (
      (await this.doAction(address, /^(click|press|toggle|activate)$/i)) ||
      (SELECTABLE.has(role) && this.select(address))
    );
  }

  async activate({ address, nativeRole }: RawElement): Promise<boolean> {
    return address !== undefined && nativeRole === "table cell" && this.doAction(address, /^activate$/);
  }

  async choose({ address }: RawElement, index: number): Promise<boolean> {
    if (!address) return false;
    return this.succeeds(address, "Selection.SelectChild", [`int32:${index}`], await this.privateLine(address));
  }

  async chosen({ address }: RawElement): Promise<number | undefined> {
    const path = address && pathIn(await this.call(address, "Selection.GetSelectedChild", ["int32:0"]));
    return address && path && !path.endsWith("/null") ? this.indexOf({ ...address, path }) : undefined;
  }

  async closeMenu({ address, nativeRole }: RawElement): Promise<boolean> {
    if (!address || nativeRole !== "menu") return false;
    return this.succeeds(await this.parentOf(address), "Selection.ClearSelection");
  }

  async moveCaret({ address }: RawElement, offset: number): Promise<boolean> {
    return address !== undefined && this.succeeds(address, "Text.SetCaretOffset", [`int32:${offset}`]);
  }
}
