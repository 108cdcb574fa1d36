// Explores the sample shop with the scout. Arguments are passed on to `proofwalk explore`.
import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { startShop } from "../examples/shop/server.mjs";

const shop = await startShop();
const cli = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const args = ["explore", shop.url, "find visual issues in checkout", "--model", "scout", ...process.argv.slice(2)];
// Ctrl-C reaches the explorer too, and the shop must stay up while that writes its report.
process.on("SIGINT", () => {});
const { exitCode } = await execaNode(cli, args, { stdio: "inherit", ipc: false, reject: false });
await shop.close();
process.exitCode = exitCode ?? 1;
