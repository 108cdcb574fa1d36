// The quick path: the raw command line goes to the helper of the session that it seems to name. No schema is loaded.
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { rememberedTarget } from "../commands/target/remembered.js";
import { callOf, exchange, replyOf } from "./client.js";
import { buildOf, readHelperFile } from "./helper-file.js";

function likelySession(line: readonly string[], cwd: string): string | undefined {
  const flag = line.indexOf("--session");
  const named =
    flag < 0 ? line.find((word) => word.startsWith("--session="))?.slice("--session=".length) : line[flag + 1];
  const written = line.slice(1, 3).find((word) => word.startsWith("@"));
  if (written ?? named) return (written ?? named)?.replace(/^@/, "");
  const remembered = rememberedTarget(cwd)?.target;
  return remembered?.startsWith("@") ? remembered.slice(1) : undefined;
}

/** Undefined where no running helper takes the command, and then nothing has been done. */
export async function askHelper(line: readonly string[], caller: Caller, program: string): Promise<Reply | undefined> {
  const name = likelySession(line, caller.cwd);
  const info = name && readHelperFile(name);
  if (!info) return undefined;
  const result = await exchange(info, callOf({ line }, buildOf(program), caller), caller);
  if ("lost" in result && result.lost === "silent") await (await import("./helpers.js")).discard(name, info, true);
  return replyOf(name, result);
}
