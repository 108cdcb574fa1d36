// Stand-in programs. Each is a few lines of bash that pass the call to this process, so one starts in milliseconds.
import { AsyncLocalStorage } from "node:async_hooks";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { basename, join } from "node:path";
import { vi } from "vitest";
import * as processes from "../../../executors/shared/process.js";
import { programPath } from "../needs.js";
import { scratch } from "../scratch.js";

export interface Call {
  args: string[];
  input: string;
  env: { USE_PORT?: string; USE_IP?: string };
}

/** With `onEnd` the program keeps running until it is stopped. */
export type Reply = { out?: string | Buffer; err?: string; exit?: number; onEnd?(): void };
export type Program = (call: Call) => Reply | Promise<Reply>;

export const fail = (err: string, exit = 1): Reply => ({ err: `${err}\n`, exit });

const shim = (name: string, port: number) => `#!${programPath("bash")}
exec 3<>/dev/tcp/127.0.0.1/${port} || exit 70
IFS= read -r -d '' input
printf '%s\\0' $(($# + 4)) ${name} "$input" "$USE_PORT" "$USE_IP" "$@" >&3
read -r code <&3
IFS= read -r -d '' err <&3
printf %s "$err" >&2
[ "$code" = 0 ] && exec ${programPath("cat")} <&3
${programPath("cat")} <&3
exit "\${code:-70}"
`;

// Executors find their tools through process.env. This lets each of several concurrent tests have its own values.
const scope = new AsyncLocalStorage<{
  env: Record<string, string>;
  answer(name: string, call: Call): Promise<Reply>;
}>();
process.env = new Proxy(process.env, {
  get: (env, name: string) => scope.getStore()?.env[name] ?? env[name],
  set: (env, name, value) => Reflect.set(env, name, value),
});

/** For a file that makes thousands of calls: inside `within`, a stand-in answers without a process being started. */
export function answerInProcess() {
  vi.spyOn(processes, "run").mockImplementation(async (program, args, { input = "" } = {}) => {
    const call = { args: [...args], input, env: {} };
    const { out = "", err = "", exit = 0 } = await scope.getStore().answer(basename(program), call);
    const bytes = Buffer.from(out);
    return { ok: !exit, timedOut: false, stdout: String(bytes), stderr: err, bytes, problem: exit ? err.trim() : "" };
  });
}

/** `env` has a PATH with these programs and no real tool of a device, and a home folder of its own. */
export async function serveTools(programs: Record<string, Program>) {
  const calls: string[][] = [];
  async function answer(name: string, call: Call): Promise<Reply> {
    calls.push([name, ...call.args]);
    try {
      return await programs[name](call);
    } catch (error) {
      return fail(error.message, error.exit);
    }
  }
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    let received = "";
    socket.setEncoding("utf8").on("data", async (chunk) => {
      received += chunk;
      const [length, ...fields] = received.split("\0").slice(0, -1);
      if (fields.length !== Number(length)) return;
      const [name, input, USE_PORT, USE_IP, ...args] = fields;
      const { out = "", err = "", exit = 0, onEnd } = await answer(name, { args, input, env: { USE_PORT, USE_IP } });
      socket.write(Buffer.concat([Buffer.from(`${exit}\n${err}\0`), Buffer.from(out)]));
      if (onEnd) socket.on("close", onEnd);
      else socket.end();
    });
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));

  const home = scratch();
  const bin = join(home, "bin");
  for (const folder of [bin, join(home, ".proofwalk")]) mkdirSync(folder);
  for (const name of Object.keys(programs))
    writeFileSync(join(bin, name), shim(name, (server.address() as AddressInfo).port), { mode: 0o755 });
  for (const name of ["tar", "gzip"]) symlinkSync(programPath(name), join(bin, name));
  const env = {
    PATH: bin,
    HOME: home,
    PROOFWALK_HOME: join(home, ".proofwalk"),
    ANDROID_HOME: "",
    ANDROID_SDK_ROOT: "",
  };
  let outer: typeof env | undefined;
  return {
    env,
    calls,
    /** Makes only this call, and what it starts, see the stand-ins. */
    within: <T>(call: () => T) => scope.run({ env, answer }, call),
    /** Makes this process see the stand-ins too, until `close`. */
    enter() {
      outer ??= Object.fromEntries(Object.keys(env).map((name) => [name, process.env[name] ?? ""])) as typeof env;
      Object.assign(process.env, env);
    },
    async close() {
      Object.assign(process.env, outer);
      for (const socket of sockets) socket.destroy();
      await new Promise((closed) => server.close(closed));
    },
  };
}
