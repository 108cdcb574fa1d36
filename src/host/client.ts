// On the quick path to a session, so it imports nothing heavy.
import { connect } from "node:net";
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { messageOf, ProofwalkError, usageError } from "../core/errors.js";
import type { HelperInfo } from "./helper-file.js";
import {
  CALLER_SETTING,
  type CallerQuestion,
  type HelperCall,
  type HelperRequest,
  type HelperResult,
  MAX_REQUEST_BYTES,
  receive,
  reviveError,
  send,
  serializeError,
  TOO_LARGE,
  type ToClient,
  type VariableAnswers,
} from "./protocol.js";

/** A helper that has sent nothing after this long is stopped or hung. */
const FIRST_REPLY_MS = 20_000;

/** `lost` is a helper that went away or fell silent, before or after it began the command. */
type ExchangeResult = HelperResult | { lost: "before" | "during" | "silent" };

async function answer(question: CallerQuestion, caller: Caller): Promise<unknown> {
  if ("stdin" in question) return Buffer.from(await caller.stdin()).toString("base64");
  if ("confirm" in question) return (await caller.confirm?.(question.confirm)) ?? false;
  const read = await caller.variables(question.variables);
  const entry = (name: string): VariableAnswers[string] => {
    try {
      return { value: read(name) };
    } catch (error) {
      return { refusal: serializeError(error) };
    }
  };
  return Object.fromEntries(question.variables.map((name) => [name, entry(name)]));
}

/** Sends one request to a helper, and answers its questions until the result comes. */
export function exchange(info: HelperInfo, request: HelperRequest, caller?: Caller): Promise<ExchangeResult> {
  const first = { token: info.token, ...request };
  if (Buffer.byteLength(JSON.stringify(first)) > MAX_REQUEST_BYTES) throw usageError(TOO_LARGE);
  return new Promise((resolve) => {
    let lost: "before" | "during" = "before";
    const socket = connect(info.address);
    const abort = () => send(socket, { abort: messageOf(caller?.signal.reason) });
    const finish = (result: ExchangeResult) => {
      clearTimeout(timer);
      caller?.signal.removeEventListener("abort", abort);
      socket.destroy();
      resolve(result);
    };
    const timer = setTimeout(finish, FIRST_REPLY_MS, { lost: "silent" });
    socket.on("error", () => {}).on("close", () => finish({ lost }));
    receive<ToClient>(socket, (message) => {
      clearTimeout(timer);
      if ("started" in message) lost = "during";
      else if ("progress" in message) caller?.progress(message.progress, message);
      else if (!("ask" in message)) finish(message);
      else if (caller) {
        answer(message.question, caller).then(
          (value) => send(socket, { answer: message.ask, value }),
          (error) => send(socket, { answer: message.ask, fault: serializeError(error) }),
        );
      }
    });
    send(socket, first);
    caller?.signal.addEventListener("abort", abort);
    if (caller?.signal.aborted) abort();
  });
}

export function callOf(run: HelperCall["run"], build: string, { cwd, confirm }: Caller): { call: HelperCall } {
  const names = Object.keys(process.env).filter((name) => CALLER_SETTING.test(name));
  const settings = Object.fromEntries(names.map((name) => [name, process.env[name]]));
  return { call: { run, build, cwd, canConfirm: confirm !== undefined, settings } };
}

/** The reply, or undefined where the command was never begun. Input that may have been sent is never sent again. */
export function replyOf(name: string, result: ExchangeResult): Reply | undefined {
  if ("reply" in result) return result.reply;
  if ("fault" in result) throw reviveError(result.fault);
  if (!("lost" in result) || result.lost !== "during") return undefined;
  throw new ProofwalkError(
    `The helper of @${name} died during the command, which may have been done in part. The next command opens it again.`,
  );
}
