import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { usageError } from "../../core/errors.js";
import type { Secrets, Variables } from "../../core/secrets.js";
import type { OpenOptions } from "../../core/target.js";
import { oneLine } from "../../core/text.js";
import type { Caller, Context, Lease, Sessions } from "../context.js";
import { readConfig } from "../files/config.js";
import { SessionDirectory } from "../session/directory.js";
import type { SessionPool } from "../session/pool.js";
import { withoutPassword } from "../target/credentials.js";
import { openDriver } from "./open-driver.js";
import type { Runner } from "./runner.js";

/** A flag that a session cannot honour is an error: ignoring --viewport would show the wrong screen as the right one. */
function refuseOtherOptions(name: string, asked: OpenOptions, used: OpenOptions): void {
  const flat = ({
    conditions,
    progress: _p,
    signal: _s,
    downloads: _d,
    leaveApp: _l,
    keepSettings: _k,
    ...rest
  }: OpenOptions) => ({
    ...rest,
    ...conditions,
  });
  const have: Record<string, unknown> = flat(used);
  const [key] = Object.entries(flat(asked)).find(([key, value]) => value && !isDeepStrictEqual(value, have[key])) ?? [];
  if (!key) return;
  const verb = ["viewport", "appearance", "orientation"].includes(key) ? `Use the ${key} verb, or close` : "Close";
  throw usageError(
    `${oneLine(name)} is already open with another ${key}. ${verb} it with \`session close\` and open it again.`,
  );
}

/** What one command may use. Its methods are bound, so that it can be spread and taken apart. */
export class CommandContext implements Context {
  readonly cwd: Caller["cwd"];
  readonly signal: Caller["signal"];
  readonly confirm: Caller["confirm"];
  readonly askSecret: Caller["askSecret"];
  readonly stdin: Caller["stdin"];
  readonly platform: Context["platform"];
  readonly models: Context["models"];
  readonly serve: Context["serve"];
  readonly sessions: SessionDirectory;
  /** Set while the command has its turn with a session of this process. */
  held?: { target: string; key: string; strict: boolean };
  /** Lines to add to the reply. */
  readonly notices: string[] = [];
  /** The secrets of the app that the command has opened, however often. */
  secrets?: Secrets;
  private readonly sources = new Map<string, Variables>();

  constructor(
    private readonly caller: Caller,
    private readonly runner: Runner,
    look: Sessions["look"],
  ) {
    this.sessions = new SessionDirectory(runner, caller.cwd, look);
    this.askSecret = caller.askSecret;
    this.serve = runner.serve;
    ({ cwd: this.cwd, signal: this.signal, stdin: this.stdin } = caller);
    const { confirm } = caller;
    this.confirm = confirm && ((question) => confirm(this.secrets?.redact(question) ?? question));
    ({ platform: this.platform, models: this.models } = runner.ports);
  }

  readonly config = () => readConfig(this.cwd);

  readonly progress: Caller["progress"] = (line, options) =>
    this.caller.progress(this.secrets?.redact(line) ?? withoutPassword(line), options);

  /** Only what has been asked for by name, so that neither an app nor a model can make it read another. */
  private readonly lookUp: Variables = (name) => this.sources.get(name)?.(name);

  readonly variables = async (names: readonly string[]): Promise<Variables> => {
    const missing = names.filter((name) => !this.sources.has(name));
    if (missing.length > 0) {
      const source = await this.caller.variables(missing);
      for (const name of missing) this.sources.set(name, source);
    }
    return this.lookUp;
  };

  readonly runFolder = async (run: string): Promise<string> =>
    (await this.sessions.folderOf(run)) ?? resolve(this.cwd, run);

  readonly open = async (target: string, options: OpenOptions = {}): Promise<Lease> => {
    const { pool, ports } = this.runner;
    const how = { signal: this.signal, progress: this.progress };
    if (pool && this.held?.target === target) return this.lease(pool, this.held, options);
    if (target.startsWith("@"))
      throw usageError(`This command cannot use the session ${oneLine(target)}. Give a target.`);
    const opener = { ports, cwd: this.cwd, ask: this.variables, secrets: this.secrets };
    const driver = await openDriver(target, { ...how, ...options }, opener);
    this.secrets = driver.secrets;
    return { driver, step: (action, given) => driver.step(action, given), release: () => driver.close() };
  };

  private async lease(
    pool: SessionPool,
    { key, strict }: { key: string; strict: boolean },
    asked: OpenOptions,
  ): Promise<Lease> {
    const record = pool.recordOf(key);
    const again = !pool.isAwake(key) && existsSync(join(record?.folder ?? "", "journal.jsonl"));
    const opener = { ports: this.runner.ports, ask: this.variables };
    const session = await pool.wake(key, { signal: this.signal, progress: this.progress }, opener);
    if (again)
      this.notices.push(
        `Note: ${withoutPassword(key)} had ended, so it was opened again from its start. Its journal goes on.`,
      );
    if (strict) refuseOtherOptions(key, asked, session.options);
    const lease = session.lease();
    lease.driver.secrets.variables = this.lookUp;
    this.secrets = lease.driver.secrets;
    return lease;
  }
}
