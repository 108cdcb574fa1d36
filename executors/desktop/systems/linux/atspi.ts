// The parts of AT-SPI that xa11y does not reach, called with dbus-send: selections, carets and some actions.
import { run } from "../../../shared/process.js";
import { NoResponse } from "../../bridge.js";
import type { RawElement } from "../../protocol.js";
import type { ElementExtras } from "../system.js";
import { ActionConnections } from "./connections.js";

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
  private readonly sockets = new Map<string, string | undefined>();
  readonly connections = new ActionConnections();

  /** Undefined where the element has no such method. */
  private async call(at: Address, method: string, args: string[] = []): Promise<string | undefined> {
    this.bus ??= accessibilityBus();
    const bus = await this.bus;
    if (!bus) return undefined;
    const name = method.startsWith("org.") ? method : `org.a11y.atspi.${method}`;
    const result = await dbusSend(`--bus=${bus}`, `--dest=${at.bus}`, at.path, name, ...args);
    if (result.ok) return result.stdout.trim();
    if (!result.timedOut && !result.stderr.includes("NoReply")) return undefined;
    throw new NoResponse("The app did not answer. Wait, then try again.");
  }

  private async succeeds(...call: Parameters<Atspi["call"]>): Promise<boolean> {
    return lastWord(await this.call(...call)) === "true";
  }

  /** The app's own socket, which only GTK 3 and others on its bridge have. */
  private async socketOf({ bus }: Address): Promise<string | undefined> {
    if (!this.sockets.has(bus)) {
      const address = await this.call({ bus, path: ROOT }, "Application.GetApplicationBusAddress");
      const path = /^unix:path=([^,]+)/.exec(address ?? "")?.[1];
      this.sockets.set(bus, path && decodeURIComponent(path));
    }
    return this.sockets.get(bus);
  }

  /** A call that may open a dialog. */
  private async trigger(at: Address, iface: string, member: string, index: number): Promise<boolean> {
    const socket = await this.socketOf(at);
    const call = { path: at.path, iface: `org.a11y.atspi.${iface}`, member, index };
    const done = socket ? await this.connections.send(socket, call) : undefined;
    return done ?? this.succeeds(at, `${iface}.${member}`, [`int32:${index}`]);
  }

  private async doAction(at: Address, wanted: RegExp): Promise<boolean> {
    for (let index = 0; index < MOST_ACTIONS; index++) {
      const name = await this.call(at, "Action.GetName", [`int32:${index}`]);
      if (!name) break;
      if (!wanted.test(name)) continue;
      // Whatever the app answers, the action has been sent, and must not be sent another way.
      await this.trigger(at, "Action", "DoAction", index);
      return true;
    }
    return false;
  }

  private property(at: Address, name: string): Promise<string | undefined> {
    return this.call(at, "org.freedesktop.DBus.Properties.Get", ["string:org.a11y.atspi.Accessible", `string:${name}`]);
  }

  private async parentOf(at: Address): Promise<Address> {
    return { bus: at.bus, path: pathIn(await this.property(at, "Parent")) ?? ROOT };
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
      return Boolean(await this.socketOf(address)) && this.doAction(address, /^(click|press|activate|jump)$/i);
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
    return address !== undefined && this.trigger(address, "Selection", "SelectChild", index);
  }

  async chosen({ address }: RawElement): Promise<number | undefined> {
    const path = address && pathIn(await this.call(address, "Selection.GetSelectedChild", ["int32:0"]));
    return address && path && !path.endsWith("/null") ? this.indexOf({ ...address, path }) : undefined;
  }

  async closeMenu({ address, nativeRole }: RawElement): Promise<boolean> {
    if (!address || nativeRole !== "menu") return false;
    return this.succeeds(await this.parentOf(address), "Selection.ClearSelection");
  }

  async childCount({ address }: RawElement): Promise<number> {
    return Number(lastWord(address && (await this.property(address, "ChildCount")))) || 0;
  }

  async moveCaret({ address }: RawElement, offset: number): Promise<boolean> {
    return address !== undefined && this.succeeds(address, "Text.SetCaretOffset", [`int32:${offset}`]);
  }
}
