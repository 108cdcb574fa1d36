import type { Socket } from "node:net";
import type { Caller } from "../commands/context.js";
import {
  type CallerQuestion,
  type HelperCall,
  reviveError,
  send,
  type ToHelper,
  type VariableAnswers,
} from "./protocol.js";

/** The client at the other end of a socket, as a command's caller. A client that goes away cancels its command. */
export function remoteCaller(socket: Socket, call: HelperCall): { caller: Caller; onMessage(message: ToHelper): void } {
  const stop = new AbortController();
  const open = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  let asked = 0;
  let stdin: Promise<Uint8Array> | undefined;

  const ask = <T>(question: CallerQuestion) =>
    new Promise<unknown>((resolve, reject) => {
      stop.signal.throwIfAborted();
      open.set(++asked, { resolve, reject });
      send(socket, { ask: asked, question });
    }) as Promise<T>;

  const abort = (reason: string) => {
    stop.abort(new Error(reason));
    for (const { reject } of open.values()) reject(stop.signal.reason);
  };
  socket.once("close", () => abort("The client went away."));

  return {
    caller: {
      cwd: call.cwd,
      signal: stop.signal,
      progress: (progress, options) => send(socket, { progress, ...options }),
      confirm: call.canConfirm ? (confirm) => ask<boolean>({ confirm }).catch(() => false) : undefined,
      stdin() {
        stdin ??= ask<string>({ stdin: true }).then((text) => Buffer.from(text, "base64"));
        return stdin;
      },
      async variables(variables) {
        const answers = await ask<VariableAnswers>({ variables });
        return (name) => {
          const { value, refusal } = answers[name] ?? {};
          if (refusal) throw reviveError(refusal);
          return value;
        };
      },
    },
    onMessage(message) {
      if ("abort" in message) abort(message.abort);
      if (!("answer" in message)) return;
      const { fault, value } = message;
      const waiting = open.get(message.answer);
      open.delete(message.answer);
      if (fault) waiting?.reject(reviveError(fault));
      else waiting?.resolve(value);
    },
  };
}
