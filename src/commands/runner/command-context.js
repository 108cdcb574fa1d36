import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { usageError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import { readConfig } from "../files/config.js";
import { SessionDesk } from "../session/desk.js";
import { openDriver } from "./open-driver.js";
/** A flag that a session cannot honour is an error: ignoring --viewport would show the wrong screen as the right one. */
function refuseOtherOptions(name, asked, used) {
    const flat = ({ conditions, progress: _p, signal: _s, downloads: _d, ...rest }) => ({
        ...rest,
        ...conditions,
    });
    const have = flat(used);
    const [key] = Object.entries(flat(asked)).find(([key, value]) => value && !isDeepStrictEqual(value, have[key])) ?? [];
    if (!key)
        return;
    const verb = ["viewport", "appearance", "orientation"].includes(key) ? `Use the ${key} verb, or close` : "Close";
    throw usageError(`${oneLine(name)} is already open with another ${key}. ${verb} it with \`session close\` and open it again.`);
}
/** What one command may use. Its methods are bound, so that it can be spread and taken apart. */
export class CommandContext {
    caller;
    runner;
    cwd;
    signal;
    confirm;
    askSecret;
    stdin;
    platform;
    models;
    serve;
    sessions;
    /** Set while the command has its turn with a session of this process. */
    held;
    /** Lines to add to the reply. */
    notices = [];
    secretsUsed = [];
    sources = new Map();
    constructor(caller, runner, look) {
        this.caller = caller;
        this.runner = runner;
        this.sessions = new SessionDesk(runner, caller.cwd, look);
        this.askSecret = caller.askSecret;
        this.serve = runner.serve;
        ({ cwd: this.cwd, signal: this.signal, confirm: this.confirm, stdin: this.stdin } = caller);
        ({ platform: this.platform, models: this.models } = runner.ports);
    }
    config = () => readConfig(this.cwd);
    progress = (line, options) => this.caller.progress(this.secretsUsed.reduce((text, secrets) => secrets.redact(text), line), options);
    /** Only what has been asked for by name, so that neither an app nor a model can make it read another. */
    lookUp = (name) => this.sources.get(name)?.(name);
    variables = async (names) => {
        const missing = names.filter((name) => !this.sources.has(name));
        if (missing.length > 0) {
            const source = await this.caller.variables(missing);
            for (const name of missing)
                this.sources.set(name, source);
        }
        return this.lookUp;
    };
    runFolder = async (run) => (await this.sessions.folderOf(run)) ?? resolve(this.cwd, run);
    open = async (target, options = {}) => {
        const { holder, ports } = this.runner;
        const how = { signal: this.signal, progress: this.progress };
        if (holder && this.held?.target === target)
            return this.lease(holder, this.held, options);
        if (target.startsWith("@"))
            throw usageError(`This command cannot use the session ${oneLine(target)}. Give a target.`);
        const driver = await openDriver(target, { ...how, ...options }, { ports, cwd: this.cwd, ask: this.variables });
        this.secretsUsed.push(driver.secrets);
        return { driver, step: (action, given) => driver.step(action, given), release: () => driver.close() };
    };
    async lease(holder, { key, strict }, asked) {
        const record = holder.recordOf(key);
        const again = !holder.isAwake(key) && existsSync(join(record?.folder ?? "", "journal.jsonl"));
        const opener = { ports: this.runner.ports, ask: this.variables };
        const session = await holder.wake(key, { signal: this.signal, progress: this.progress }, opener);
        if (again)
            this.notices.push(`Note: ${key} had ended, so it was opened again from its start. Its journal goes on.`);
        if (strict)
            refuseOtherOptions(key, asked, session.options);
        const lease = session.lease();
        lease.driver.secrets.variables = this.lookUp;
        this.secretsUsed.push(lease.driver.secrets);
        return lease;
    }
}
