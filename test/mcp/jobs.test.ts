import { once } from "node:events";
import { expect, it, vi } from "vitest";
import { Jobs } from "../../src/mcp/jobs.js";
import { toolResult } from "../../src/mcp/result.js";

const waiter = (signal = new AbortController().signal) => ({ signal, progress: vi.fn() });
const done = { exit: 0, text: "report.md", data: {} };
const untilStopped = ({ signal }) => once(signal, "abort").then(() => done);

it("lets a long call go on as a job, which is not a success until its result is fetched", async () => {
  const jobs = new Jobs(0.001);
  let job = {};
  const first = await jobs.start(({ progress }) => {
    progress("step 1");
    return new Promise((finish) => (job = { progress, finish }));
  }, waiter());
  expect(await toolResult(first)).toMatchObject({
    isError: false,
    structuredContent: { exit: 3, text: expect.stringMatching(/step 1.*\["job", "1"\]/s), data: { status: "running" } },
  });
  const second = waiter();
  const waiting = jobs.resume(["1"], second);
  job.progress("step 2");
  job.finish(done);
  expect([await waiting, second.progress.mock.calls]).toEqual([done, [["step 2"]]]);
  await expect(jobs.resume(["1"], waiter())).rejects.toThrow(/no such job/);
});

it("stops a job when asked, when its call is cancelled and when the client leaves", async () => {
  const jobs = new Jobs(0.001);
  for (const _ of [1, 2, 3]) await jobs.start(untilStopped, waiter());
  expect(await jobs.resume(["1", "stop"], waiter())).toEqual(done);
  expect(await jobs.resume(["2"], waiter(AbortSignal.abort()))).toEqual(done);
  await jobs.close();
  expect(await jobs.resume(["3"], waiter())).toEqual(done);
});
