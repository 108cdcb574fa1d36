// A line costs the page far more while the browser reports it, so a flood that a person never notices would hang it.
import { native, patch } from "./patch.js";

const METHODS = "log info debug warn error trace dir table count group groupCollapsed groupEnd";
/** For each method in each period: the lines that go out at once, and the last ones of the rest, which follow. */
const LINES = { first: 2000, last: 100 };
const PERIOD_MS = 1000;

const warn = console.warn.bind(console);

function throttle(method: string): void {
  let [said, held] = [0, 0];
  const last: (() => unknown)[] = [];
  const release = (): void => {
    if (held > LINES.last) warn(`proofwalk left out ${held - LINES.last} calls of console.${method}.`);
    const lines = last.splice(0);
    const oldest = held % LINES.last;
    held = 0;
    for (const say of [...lines.slice(oldest), ...lines.slice(0, oldest)]) say();
  };
  const renew = (): void => {
    said = 0;
    release();
  };
  patch(console, method, (proceed) => {
    if (said++ === 0) native.setTimeout(renew, PERIOD_MS);
    if (said <= LINES.first) return proceed();
    if (said === LINES.first + 1) native.setTimeout(release);
    last[held++ % LINES.last] = proceed;
    return undefined;
  });
}

export function throttleConsole(): void {
  for (const method of METHODS.split(" ")) throttle(method);
}
