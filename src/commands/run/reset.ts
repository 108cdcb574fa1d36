// --reset: the user's command that restores the app's data.
import type { Driver } from "../../core/driver.js";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { oneLine, quote } from "../../core/text.js";
import type { Context, Lease } from "../context.js";
import { consentsTo } from "../files/consent.js";

const RESET_SECONDS = 300;

type Reset = () => Promise<void>;

/** Runs the command of the flag, or of a config file that the user has agreed to. Undefined where there is neither. */
export async function resetOf(flag: string | undefined, target: string, context: Context): Promise<Reset | undefined> {
  if (target.startsWith("@") && flag) throw usageError("A session is never started afresh, so it takes no --reset.");
  const config = flag || target.startsWith("@") ? undefined : await context.config();
  const command = flag ?? config?.reset;
  if (!command) return undefined;
  if (config?.folder && !(await consentsTo(command, config.folder, context))) {
    context.progress(
      `The config's reset command ${quote(command, 300)} was not run, so changes to existing data are held. ` +
        "To agree to it, run this once on a terminal, or give it as --reset.",
    );
    return undefined;
  }
  const { execa } = await import("execa");
  return async () => {
    const options = { cwd: config?.folder ?? context.cwd, timeout: RESET_SECONDS * 1000 };
    const result = await execa(command, { ...options, shell: true, reject: false, stdin: "ignore", all: true });
    if (!result.failed) return;
    const how = result.timedOut
      ? `did not end in ${RESET_SECONDS} s`
      : `exited with ${result.exitCode ?? result.signal}`;
    const said = oneLine(result.all.slice(-300), 300);
    throw new ProofwalkError(`The reset command ${how}${said && ` (${said})`}. Mend it, or leave out --reset.`);
  };
}

/** Opens an app whose data is restored before it starts, before each restart, and once more when it is closed. */
export async function openWithReset(open: () => Promise<Lease>, reset: Reset | undefined): Promise<Lease> {
  if (!reset) return open();
  await reset();
  const lease = await open();
  const step: Driver["step"] = async (action, options) => {
    if (action.verb === "restart") await reset();
    return lease.driver.step(action, options);
  };
  return { ...lease, driver: { ...lease.driver, step }, step, release: () => lease.release().finally(reset) };
}
