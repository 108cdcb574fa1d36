import { type Cause, causeNow, doubt, enter, LOOP_DEPTH, startWork } from "./cause.js";
import { listen, patch, spy, spyOnNew } from "./patch.js";

export const FRAME_MS = 16;

interface TimerKind {
  set: string;
  clear: string;
  /** The browser numbers timers of one family from one series. */
  live: Map<unknown, () => void>;
  delay?: number;
  interval?: boolean;
}

function follow({ set, clear, live, delay: fixedDelay, interval }: TimerKind): void {
  patch(window, set, (proceed, _self, [callback, ...rest]) => {
    if (typeof callback !== "function") return proceed();
    const parent = causeNow();
    const delay = fixedDelay ?? (Number(rest[0]) || 0);
    const depth = parent.depth + 1;
    const loop = parent.loop ?? (interval || depth > 1 ? { period: delay, ticks: 0 } : undefined);
    const repeats = interval || depth >= LOOP_DEPTH;
    const finish = startWork("timer", `a timer of ${Math.round(delay)} ms`, { delay, repeats });
    const run = function (this: unknown, ...args: unknown[]) {
      if (!interval) {
        live.delete(id);
        finish();
      }
      enter({ ...parent, depth, loop });
      if (loop) loop.ticks++;
      const ahead = set === "requestAnimationFrame" && parent.scope?.ahead;
      return Reflect.apply(callback, this, ahead ? [Number(args[0]) + ahead.ms] : args);
    };
    const id = proceed([run, ...rest]);
    live.set(id, finish);
    return id;
  });
  spy(window, clear, (_self, [id]) => {
    if (interval && live.has(id)) doubt("it stopped a timer that was running");
    live.get(id)?.();
    live.delete(id);
  });
}

/** Frameworks schedule their rendering by sending themselves a message. */
function followChannels(): void {
  const sent = new WeakMap<MessagePort, { cause?: Cause }>();
  spyOnNew<MessageChannel>("MessageChannel", ({ port1, port2 }) => {
    const last: { cause?: Cause } = {};
    for (const port of [port1, port2]) {
      sent.set(port, last);
      listen(port, "message", () => {
        if (last.cause) enter(last.cause);
        last.cause = undefined;
      });
    }
  });
  spy(MessagePort.prototype, "postMessage", (port) => {
    const last = sent.get(port);
    if (last) last.cause = causeNow();
  });
}

/** The browser calls back once it has a picture of the old view, and shows the new one over some frames. */
function followViewTransitions(): void {
  patch(Document.prototype, "startViewTransition", (proceed, _self, [given]) => {
    const cause = causeNow();
    const options = (typeof given === "function" ? { update: given } : given) as StartViewTransitionOptions | undefined;
    const update = (): unknown => {
      enter(cause);
      return options?.update?.();
    };
    const transition = proceed([
      given && typeof given === "object" ? { ...options, update } : update,
    ]) as ViewTransition;
    const finish = startWork("timer", "a view transition", { delay: FRAME_MS });
    transition.finished.then(finish, finish);
    return transition;
  });
}

function followTasks(): void {
  patch(window.Scheduler?.prototype, "postTask", (proceed, _self, [task, options]) => {
    if (typeof task !== "function") return proceed();
    const parent = causeNow();
    const [depth, delay] = [parent.depth + 1, (options as SchedulerPostTaskOptions | undefined)?.delay ?? 0];
    const finish = startWork("timer", `a timer of ${Math.round(delay)} ms`, { delay, repeats: depth >= LOOP_DEPTH });
    const run = (): unknown => {
      finish();
      enter({ ...parent, depth });
      return task();
    };
    return proceed([run, options]);
  });
}

export function watchTimers(): void {
  const live = new Map();
  follow({ set: "setTimeout", clear: "clearTimeout", live });
  follow({ set: "setInterval", clear: "clearInterval", live, interval: true });
  follow({ set: "requestAnimationFrame", clear: "cancelAnimationFrame", live: new Map(), delay: FRAME_MS });
  follow({ set: "requestIdleCallback", clear: "cancelIdleCallback", live: new Map(), delay: FRAME_MS });
  followChannels();
  followTasks();
  followViewTransitions();
}
