// `npm run bench`: both benchmarks of speed, one after the other. It exits 1 if either misses an aim.
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";

for (const name of ["speed.mjs", "checks.mjs"]) {
  const file = fileURLToPath(new URL(name, import.meta.url));
  const { failed } = await execaNode(file, { stdio: "inherit", ipc: false, reject: false });
  if (failed) process.exitCode = 1;
}
