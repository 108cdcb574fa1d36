/** The browser's own timers, taken before the app or proofwalk could replace them. */
export const native = {
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  now: performance.now.bind(performance),
  listen: EventTarget.prototype.addEventListener,
};

type Interceptor<T> = (proceed: (args?: unknown[]) => unknown, self: T, args: unknown[]) => unknown;

function wrap<T>(original: (...args: unknown[]) => unknown, around: Interceptor<T>): typeof original {
  // A proxy keeps the name, the length and the "native code" text that libraries test for.
  return new Proxy(original, {
    apply: (target, self, args) => around((given = args) => Reflect.apply(target, self, given), self, args),
  });
}

/** Puts `around` between the app and a method or setter, where the browser has it. */
export function patch<T extends object>(owner: T | undefined, name: string, around: Interceptor<T>): void {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor?.configurable) return;
  if (descriptor.set) descriptor.set = wrap(descriptor.set, around);
  else if (typeof descriptor.value === "function") descriptor.value = wrap(descriptor.value, around);
  Object.defineProperty(owner, name, descriptor);
}

/** Calls `notice` ahead of each call of these methods or setters. */
export function spy<T extends object>(owner: T | undefined, names: string, notice: (self: T, args: unknown[]) => void) {
  for (const name of names.split(" ")) {
    patch(owner, name, (proceed, self, args) => {
      notice(self, args);
      return proceed();
    });
  }
}

/** Calls `notice` with each new instance of a global class. */
export function spyOnNew<T extends object>(name: string, notice: (made: T) => void): void {
  const original = Reflect.get(window, name);
  if (typeof original !== "function") return;
  const construct = (target: new () => T, args: unknown[], newTarget: new () => T): T => {
    const made: T = Reflect.construct(target, args, newTarget);
    notice(made);
    return made;
  };
  Reflect.set(window, name, new Proxy(original, { construct }));
}

/** Listens for events ahead of the app's own listeners, and is not counted among them. */
export function listen(target: EventTarget, types: string, listener: (event: Event) => void, passive = true): void {
  for (const type of types.split(" ")) native.listen.call(target, type, listener, { capture: true, passive });
}

/** How long a frame is waited for: where none may come, and where a busy machine can only have made it late. */
const FRAME_MS = { doubtful: 100, due: 1000 };
let drawing = false;

/** Resolves once a frame has been drawn, or soon where the browser draws none. */
export async function nextFrame(): Promise<void> {
  const due = drawing && window === window.top && document.visibilityState === "visible";
  let came = false;
  await new Promise<void>((done) => {
    native.requestAnimationFrame(() => {
      // One that comes after its wait has ended still shows that frames are drawn.
      came = drawing = true;
      native.setTimeout(done);
    });
    native.setTimeout(done, due ? FRAME_MS.due : FRAME_MS.doubtful);
  });
  drawing = came;
}
