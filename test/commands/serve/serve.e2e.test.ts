import { execa } from "execa";
import getPort from "get-port";
import { expect, test } from "vitest";
import { CLI } from "../../support/cli.js";
import { project } from "../../support/project.js";

/** It is never ready, and does not end when it is asked to. */
const SERVER = `process.on("SIGTERM", () => {});
require("http").createServer((_, response) => response.writeHead(503).end()).listen(process.argv[2], "127.0.0.1");`;

test.each(["SIGINT", "SIGKILL"] as const)(
  "the server ends when proofwalk gets %s",
  async (signal) => {
    const port = await getPort();
    const args = ["explore", `http://127.0.0.1:${port}`, "--serve", `node s.cjs ${port} & wait`];
    const running = execa(process.execPath, [CLI, ...args], { cwd: project({ "s.cjs": SERVER }), reject: false });
    const status = () =>
      fetch(`http://127.0.0.1:${port}`).then(
        (response) => response.status,
        () => "down",
      );
    await expect.poll(status, { timeout: 30_000 }).toBe(503);
    running.kill(signal);
    await running;
    await expect.poll(status, { timeout: 20_000 }).toBe("down");
  },
  60_000,
);
