// On the quick path to a session, so it imports nothing heavy.
import { connect } from "node:net";
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { failure } from "../commands/failure.js";
import { messageOf, ProofwalkError, usageError } from "../core/errors.js";
import type { Card } from "./card.js";
import {
  CALLER_SETTING,
  type Call,
  type Ending,
  type Fault,
  MAX_REQUEST_BYTES,
  type Opening,
  type Question,
  receive,
  send,
  type ToClient,
  type VariableAnswers,
} from "./wire.js";

/** A helper that has not greeted a caller after this long is stopped or hung. */
const GREETING_MS = 20_000;

/** `lost` is a helper that went away or fell silent, before or after it began the command. */
export type Exchange = Ending | { lost: "before" | "during" | "silent" };

export function faultOf(error: unknown): Fault {
  const { text, exit } = failure(error);
  return { message: text, exit };
}

async function answer(question: Question, caller: Caller): Promise<unknown> {
  if ("stdin" in question) return Buffer.from(await caller.stdin()).toString("base64");
  if ("confirm" in question) return (await caller.confirm?.(question.confirm)) ?? false;
  const read = await caller.variables(question.variables);
  const entry = (name: string): VariableAnswers[string] => {
    try {
      return { value: read(name) };
    } catch (error) {
      return { refusal: faultOf(error) };
    }
  };
  return Object.fromEntries(question.variables.map((name) => [name, entry(name)]));
}

/** One conversation with a helper. */
export function exchange(
  card: Card,
  opening: { call: Call } | { order: "flush" | "stop" | "ping" },
  caller?: Caller,
): Promise<Exchange> {
  const first: Opening = { token: card.token, ...opening };
  if (JSON.stringify(first).length > MAX_REQUEST_BYTES) {
    throw usageError(`The request is over the limit of ${MAX_REQUEST_BYTES / 1e6} MB. Split it.`);
  }
  return new Promise((resolve) => {
    let lost: "before" | "during" = "before";
    const socket = connect(card.address);
    const abort = () => send(socket, { abort: messageOf(caller?.signal.reason) });
    const finish = (ending: Exchange) => {
      clearTimeout(greeting);
      caller?.signal.removeEventListener("abort", abort);
      socket.destroy();
      resolve(ending);
    };
    const greeting = setTimeout(finish, GREETING_MS, { lost: "silent" });
    socket.on("error", () => {}).on("close", () => finish({ lost }));
    receive<ToClient>(socket, (message) => {
      clearTimeout(greeting);
      if ("started" in message) lost = "during";
      else if ("progress" in message) caller?.progress(message.progress, message);
      else if (!("ask" in message)) finish(message);
      else if (caller) {
        answer(message.question, caller).then(
          (value) => send(socket, { answer: message.ask, value }),
          (error) => send(socket, { answer: message.ask, fault: faultOf(error) }),
        );
      }
    });
    send(socket, first);
    caller?.signal.addEventListener("abort", abort);
    if (caller?.signal.aborted) abort();
  });
}

export function callOf(run: Call["run"], build: string, { cwd, confirm }: Caller): { call: Call } {
  const names = Object.keys(process.env).filter((name) => CALLER_SETTING.test(name));
  const settings = Object.fromEntries(names.map((name) => [name, process.env[name]]));
  return { call: { run, build, cwd, canConfirm: confirm !== undefined, settings } };
}

/** The reply, or undefined where the command was never begun. Input that may have been sent is never sent again. */
export function replyOf(name: string, ending: Exchange): Reply | undefined {
  if ("reply" in ending) return ending.reply;
  if ("fault" in ending) throw new ProofwalkError(ending.fault.message, ending.fault.exit);
  if (!("lost" in ending) || ending.lost !== "during") return undefined;
  throw new ProofwalkError(
    `The helper of @${name} died during the command, which may have been done in part. The next command opens it again.`,
  );
}
