import { portableTarget } from "../target/parse.js";
import { forgetSession, noSuchSession, openSessions, readSession, writeSession, } from "./records.js";
/** A session lives in this process where the front end has a holder, and otherwise in a helper. */
export class SessionDesk {
    runner;
    cwd;
    look;
    constructor(runner, cwd, look) {
        this.runner = runner;
        this.cwd = cwd;
        this.look = look;
    }
    /** The key of a session in this process: `@name`, or a plain target that is kept open. */
    heldKey(...spellings) {
        const portable = spellings.map((written) => {
            try {
                return portableTarget(written, this.cwd);
            }
            catch {
                return written;
            }
        });
        return portable.find((key) => this.runner.holder?.recordOf(key));
    }
    find(name) {
        const key = this.heldKey(`@${name}`, name);
        const record = key ? this.runner.holder?.recordOf(key) : readSession(name);
        return record?.closed ? undefined : record;
    }
    async start(record, maxChars) {
        const { holder, helpers } = this.runner;
        const { name } = record;
        const earlier = readSession(name);
        if (holder)
            holder.add(`@${name}`, record);
        else
            writeSession(record);
        try {
            return await this.look(name, maxChars);
        }
        catch (error) {
            if (holder)
                await holder.close(`@${name}`).then(() => holder.forget(`@${name}`));
            else
                await helpers.stop(name).then(() => (earlier ? writeSession(earlier) : forgetSession(name)));
            throw error;
        }
    }
    async end(name) {
        const record = this.find(name);
        if (!record)
            throw noSuchSession(name);
        const key = this.heldKey(`@${name}`, name);
        if (key) {
            await this.runner.holder?.close(key);
        }
        else {
            writeSession({ ...record, closed: true });
            await this.runner.helpers.stop(name);
        }
        return record;
    }
    async all() {
        const { holder, helpers } = this.runner;
        const here = (holder?.list() ?? []).map(({ record, awake }) => ({ record, pid: awake ? process.pid : undefined }));
        const elsewhere = openSessions().map(async (record) => ({ record, pid: await helpers.pid(record.name) }));
        return [...here, ...(await Promise.all(elsewhere))];
    }
    /** The run folder of a session, brought up to date; undefined where `run` names no session. */
    async folderOf(run) {
        const { holder, helpers } = this.runner;
        const key = this.heldKey(run);
        if (key) {
            await holder?.flush(key);
            return holder?.recordOf(key)?.folder;
        }
        if (!run.startsWith("@"))
            return undefined;
        const record = readSession(run.slice(1));
        if (!record)
            throw noSuchSession(run.slice(1));
        await helpers.flush(record.name);
        return record.folder;
    }
}
