// The child process that holds xa11y and cua-driver. A call into a hung app never returns, so it must be killable.
import { setTimeout as sleep } from "node:timers/promises";
import type { Element } from "@crowecawcaw/xa11y";
import { messageOf } from "../../../src/core/errors.js";
import type {
  CallArgs,
  CallResult,
  ElementOp,
  OpResult,
  WorkerCalls,
  WorkerReply,
  WorkerRequest,
} from "../protocol.js";
import { ElementStore } from "./tree.js";

const PENDING_MS = 1500;
const HEARTBEAT_MS = 250;

async function loadLibraries() {
  const [xa11y, { CuaDriver }] = await Promise.all([import("@crowecawcaw/xa11y"), import("@trycua/cua-driver")]);
  return { xa11y: xa11y.default, cua: CuaDriver.create(undefined) };
}

let loading: ReturnType<typeof loadLibraries> | undefined;
const libraries = () => (loading ??= loadLibraries());
const elements = new ElementStore();

function apply(element: Element, action: ElementOp): Promise<void> {
  if ("text" in action) return element[action.op](action.text);
  return "number" in action ? element[action.op](action.number) : element[action.op]();
}

function failureOf(error: Error): OpResult {
  if (/NotSupported|InvalidActionData/.test(error.name)) return { status: "unsupported", why: error.message };
  const gone = /stale|UnknownObject|-25202/i.test(error.message);
  return { status: gone ? "gone" : "failed", why: error.message };
}

const handlers: { [K in keyof WorkerCalls]: (ask: CallArgs<K>, heartbeat: () => void) => Promise<CallResult<K>> } = {
  async load() {
    const listed: { tools: { name: string }[] } = JSON.parse(await (await libraries()).cua.listToolsJson());
    return listed.tools.map((tool) => tool.name);
  },
  async apps() {
    const apps = await (await libraries()).xa11y.App.list();
    return apps.flatMap(({ pid, name }) => (pid ? { pid, name } : []));
  },
  async front() {
    const app = await (await libraries()).xa11y.App.foreground({ timeout: 0 }).catch(() => undefined);
    return app?.pid ?? null;
  },
  async tops({ pid }) {
    elements.forget();
    const app = await (await libraries()).xa11y.App.byPid(pid, { timeout: 0 }).catch((error: Error) => {
      if (!/SelectorNotMatched|Timeout/.test(error.name)) throw error;
    });
    return ((await app?.children()) ?? []).map((top) => elements.add(top));
  },
  async tree({ id, ...reach }, heartbeat) {
    const root = elements.get(id);
    return root ? elements.read(root, reach, heartbeat) : { children: [], cut: false };
  },
  async act({ id, ...action }) {
    const element = elements.get(id);
    if (!element) return { status: "gone", why: "it is no longer there" };
    const acting = apply(element, action).then((): OpResult => ({ status: "done" }), failureOf);
    return Promise.race([acting, sleep<OpResult>(PENDING_MS, { status: "pending" })]);
  },
  async tool({ name, args }) {
    const result = await (await libraries()).cua.callTool(name, JSON.stringify(args));
    return {
      error: result.isError ? { code: result.errorCode ?? "failed", message: result.text } : undefined,
      data: JSON.parse(result.structuredJson ?? "null"),
      image: result.images[0]?.dataBase64,
    };
  },
  async pointer({ x, y, click }) {
    await (await libraries()).xa11y.inputSim()[click ? "click" : "moveTo"]([x, y]);
    return null;
  },
};

async function serve<K extends keyof WorkerCalls>(seq: number, call: K, ask: CallArgs<K>): Promise<void> {
  const send = (reply: Omit<WorkerReply, "seq">) => process.send?.({ seq, ...reply });
  let lastHeartbeat = Date.now();
  const heartbeat = () => {
    if (Date.now() - lastHeartbeat < HEARTBEAT_MS) return;
    lastHeartbeat = Date.now();
    send({});
  };
  try {
    send({ answer: await handlers[call](ask, heartbeat) });
  } catch (error) {
    send({ fault: { message: messageOf(error) } });
  }
}

process.on("message", ({ seq, call, ask }: WorkerRequest) => void serve(seq, call, ask));
// An ordinary exit would wait for the threads that are stuck in a hung app.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C reaches the whole process group, and the parent still needs the worker to finish its report.
process.on("SIGINT", () => {});
