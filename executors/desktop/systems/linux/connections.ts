// GTK 3 runs an action, and any dialog that it opens, inside the D-Bus connection that brought it. Until the dialog
// closes it answers nothing on that connection, and if anything more arrives there, a hang-up included, the next key
// that anyone presses deadlocks the app. So each action gets a connection of its own, which outlasts the dialog.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { NoResponse } from "../../bridge.js";

/** A method of AT-SPI that takes one integer and returns whether it was done. */
interface AtspiCall {
  path: string;
  iface: string;
  member: string;
  index: number;
}

const REPLY_MS = 6000;
/** A dialog shows within this time of the action that opens it. */
const DIALOG_MS = 20_000;
const METHOD_RETURN = 2;

const uint32 = (value: number): Buffer => Buffer.from(new Uint32Array([value]).buffer);
const padded = (part: Buffer): Buffer => Buffer.concat([part, Buffer.alloc(-part.length & 7)]);

/** In the wire format of the D-Bus specification, little-endian. */
function marshal({ path, iface, member, index }: AtspiCall): Buffer {
  const text = (code: number, type: string, value: string) =>
    padded(
      Buffer.concat([Buffer.of(code, 1), Buffer.from(`${type}\0`), uint32(value.length), Buffer.from(`${value}\0`)]),
    );
  const signature = Buffer.from("\x08\x01g\0\x01i\0");
  const fields = Buffer.concat([text(1, "o", path), text(2, "s", iface), text(3, "s", member), signature]);
  const header = Buffer.concat([Buffer.from("l\x01\0\x01"), uint32(4), uint32(1), uint32(fields.length), fields]);
  return Buffer.concat([padded(header), uint32(index)]);
}

async function exchange(socket: Socket, message: Buffer | string): Promise<Buffer> {
  socket.write(message);
  const [reply] = await once(socket, "data", { signal: AbortSignal.timeout(REPLY_MS) });
  return reply;
}

export class ActionConnections {
  private open: { socket: Socket; at: number }[] = [];
  private readonly guarded = new Set<number>();

  /** Undefined, with nothing sent, where the app does not take the connection, as from another user. */
  async send(socketPath: string, call: AtspiCall): Promise<boolean | undefined> {
    const socket = connect(socketPath).unref();
    socket.on("error", () => socket.destroy());
    const user = Buffer.from(String(process.geteuid?.())).toString("hex");
    const greeting = await exchange(socket, `\0AUTH EXTERNAL ${user}\r\n`).catch(() => "");
    if (!String(greeting).startsWith("OK")) return void socket.destroy();
    this.open.push({ socket, at: Date.now() });
    const refused = once(socket, "close").then(
      () => undefined,
      () => undefined,
    );
    const answered = exchange(socket, Buffer.concat([Buffer.from("BEGIN\r\n"), marshal(call)])).catch(
      (error: Error) => {
        if (error.name === "AbortError") throw new NoResponse("The app did not answer. Wait, then try again.");
      },
    );
    const reply = await Promise.race([answered, refused]);
    return reply ? reply[1] === METHOD_RETURN && reply.readUInt32LE(reply.length - 4) !== 0 : undefined;
  }

  /** Call it for each snapshot, with the X11 ids of the app's modal dialogs. */
  notice(dialogs: readonly number[]): void {
    this.open = this.open.filter(({ socket, at }) => {
      if (dialogs.length === 0 && Date.now() - at > DIALOG_MS) socket.destroy();
      return !socket.destroyed;
    });
    for (const id of this.guarded) if (!dialogs.includes(id)) this.guarded.delete(id);
    for (const id of this.open.length > 0 ? dialogs.filter((each) => !this.guarded.has(each)) : []) {
      this.guarded.add(id);
      // proofwalk may end first. This holds the connections, and ends when the dialog does.
      const sockets = this.open.map(({ socket }) => socket);
      spawn("xprop", ["-spy", "-id", String(id), "WM_NAME"], {
        stdio: ["ignore", "ignore", "ignore", ...sockets],
        detached: true,
      })
        .on("error", () => {})
        .unref();
    }
  }

  close(): void {
    for (const { socket } of this.open.splice(0)) socket.destroy();
  }
}
