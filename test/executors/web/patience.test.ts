import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Interrupted, TabState, TIMEOUT_MS } from "../../../executors/web/browsing.js";

class LoggingTab extends TabState {
  reader = undefined;
  opener = undefined;
  logging = setInterval(() => (this.loggedAt = Date.now()), 1000);
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("waits for a page that is still logging", async () => {
  const answer = new LoggingTab().bound(new Promise((done) => setTimeout(done, TIMEOUT_MS.page * 3, "late")));
  await vi.advanceTimersByTimeAsync(TIMEOUT_MS.page * 3);
  expect(await answer).toBe("late");
});

it("calls a page frozen that logs and never answers", async () => {
  const tab = new LoggingTab();
  const answer = tab.bound(new Promise(() => {})).catch((error) => error);
  await vi.advanceTimersByTimeAsync(TIMEOUT_MS.page * 4);
  expect([await answer, tab.frozen]).toEqual([expect.any(Interrupted), true]);
});
