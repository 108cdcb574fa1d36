// A session lives in this process where the front end has a holder, and otherwise in a helper.
import type { Reply } from "../command.js";
import type { Caller } from "../context.js";
import type { Runner } from "../runner/runner.js";
import { portableTarget } from "../target/parse.js";
import { forgetSession, noSuchSession, openSessions, readSession, type SessionRecord, writeSession } from "./records.js";

type Where = Pick<Caller, "cwd"> & { runner: Runner };

/** The key of a session in this process, for a name or for a plain target that is kept open. */
function heldKey(written: string, { runner, cwd }: Where): string | undefined {
  const keys = [written];
  try {
    keys.push(portableTarget(written, cwd));
  } catch {
    // It is no target, so it can only be a name.
  }
  return keys.find((key) => runner.holder?.recordOf(key));
}

export function findSession(name: string, where: Where): SessionRecord | undefined {
  const key = heldKey(`@${name}`, where) ?? heldKey(name, where);
  const record = key ? where.runner.holder?.recordOf(key) : readSession(name);
  return record?.closed ? undefined : record;
}

/** `firstLook` is the command that opens the target. If it fails, no session is left behind. */
export async function startSession(record: SessionRecord, { runner }: Where, firstLook: () => Promise<Reply>): Promise<Reply> {
  const { holder, helpers } = runner;
  const earlier = readSession(record.name);
  if (holder) holder.add(`@${record.name}`, record);
  else writeSession(record);
  try {
    return await firstLook();
  } catch (error) {
    if (holder) {
      await holder.close(`@${record.name}`);
      holder.forget(`@${record.name}`);
    } else {
      await helpers.stop(record.name);
      if (earlier) writeSession(earlier);
      else forgetSession(record.name);
    }
    throw error;
  }
}

export async function endSession(name: string, where: Where): Promise<SessionRecord> {
  const { holder, helpers } = where.runner;
  const record = findSession(name, where);
  if (!record) throw noSuchSession(name);
  const key = heldKey(`@${name}`, where) ?? heldKey(name, where);
  if (key) await holder?.close(key);
  else {
    writeSession({ ...record, closed: true });
    await helpers.stop(name);
  }
  return record;
}

export async function allSessions({ runner }: Where) {
  const here = (runner.holder?.list() ?? []).map(({ record, awake }) => ({ record, pid: awake ? process.pid : undefined }));
  const elsewhere = openSessions().map(async (record) => ({ record, pid: await runner.helpers.pid(record.name) }));
  return [...here, ...(await Promise.all(elsewhere))];
}

/** The run folder of a session, brought up to date; undefined where `run` names no session. */
export async function sessionFolder(run: string, where: Where): Promise<string | undefined> {
  const { holder, helpers } = where.runner;
  const key = heldKey(run, where);
  if (key) {
    await holder?.flush(key);
    return holder?.recordOf(key)?.folder;
  }
  if (!run.startsWith("@")) return undefined;
  const record = readSession(run.slice(1));
  if (!record) throw noSuchSession(run.slice(1));
  await helpers.flush(record.name);
  return record.folder;
}
