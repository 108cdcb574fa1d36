import { basename, dirname } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { findTool, output, run, start } from "../../../executors/shared/process.js";

const node = process.execPath;

describe("the process runner", () => {
  it("passes arguments and input as they are, with no shell", async () => {
    const script = "process.stdout.write(process.argv[1] + require('fs').readFileSync(0))";
    expect((await run(node, ["-e", script, "$HOME; `id` "], { input: "blå" })).stdout).toBe("$HOME; `id` blå");
  });

  it("ends a program at its time limit", async () => {
    const result = await run(node, ["-e", "setInterval(() => {}, 1000)"], { timeoutMs: 200 });
    expect(result).toMatchObject({ ok: false, timedOut: true, problem: "node did not answer in 0.2 s" });
  });

  it("says what failed without repeating the arguments", async () => {
    await expect(output("Cannot type", node, ["-e", "process.exit(3)", "hunter2"])).rejects.toThrow(
      /^Cannot type: node ended with 3$/,
    );
    expect((await run("no-such-program", [])).problem).toBe("no-such-program is not on PATH");
  });

  it("finds a tool on PATH or in a given folder", () => {
    vi.stubEnv("PATH", "");
    expect(findTool(basename(node))).toBeUndefined();
    expect(findTool(basename(node), [dirname(node)])).toBe(node);
    vi.unstubAllEnvs();
  });

  it("reads the lines of a background program, and stops it", async () => {
    const lines = [];
    const child = start(node, ["-e", "console.log('a\\nb'); setInterval(() => {}, 1000)"], {
      onLine: (line) => lines.push(line),
    });
    await vi.waitFor(() => expect(lines).toEqual(["a", "b"]), 60_000);
    await child.stop();
    expect(child.running).toBe(false);
  });
});
