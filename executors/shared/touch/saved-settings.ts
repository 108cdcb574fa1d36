// Puts back what a run has changed on a device.
import { execaSync } from "execa";
import type { ExactOf } from "../../../src/core/action.js";
import { messageOf } from "../../../src/core/errors.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { sent } from "../delivery.js";
import { run } from "../process.js";
import type { DeviceCommands } from "./device.js";

export type CommandLine = [program: string, ...args: string[]];

/** Command lines are better than a function, because they can still be run while the process is exiting. */
export type Undo = CommandLine[] | (() => Promise<unknown>);

const SETTINGS = {
  appearance: "appearance",
  location: "location",
  orientation: "orientation",
  permission: "permission",
  textsize: "text size",
};
type SettingVerb = keyof typeof SETTINGS;

/** Each reads the setting that an action is about to change, and returns how to put it back. */
export type SettingReaders = { [V in SettingVerb]?: (action: ExactOf<V>) => Promise<Undo> };

const AT_EXIT_MS = 5000;

export class SavedSettings {
  /** By the setting's name, in the order of their first change. */
  private readonly saved = new Map<string, Undo>();
  private keepsSteps = false;

  constructor(private readonly options: Pick<OpenOptions, "progress" | "keepSettings">) {}

  /** Call it before a change. Only the value from before the first change is kept. */
  async save(name: string, read: () => Promise<Undo>): Promise<void> {
    if (this.saved.has(name)) return;
    const undo = await read();
    if (this.saved.size === 0) process.off("exit", this.atExit).once("exit", this.atExit);
    this.saved.set(name, undo);
  }

  /** The same commands, each of which first saves the setting that it changes. */
  around(commands: DeviceCommands, readers: SettingReaders): DeviceCommands {
    const saving = <V extends SettingVerb>(verb: V) => {
      const [command, read] = [commands[verb], readers[verb]];
      if (!command || !read) return {};
      return {
        [verb]: async (action: ExactOf<V>) => {
          const name = "name" in action ? `${action.name} permission` : SETTINGS[verb];
          if (this.keepsSteps) this.saved.delete(name);
          else await this.save(name, () => read(action));
          return command(action);
        },
      };
    };
    return Object.assign({ ...commands }, ...(Object.keys(SETTINGS) as SettingVerb[]).map(saving));
  }

  /** Call it once the options have been applied. Those are always put back, even where steps are kept. */
  beginSteps(): void {
    this.keepsSteps = this.options.keepSettings === true;
  }

  /** The last change is undone first, since two permissions may overlap. */
  async restore(): Promise<void> {
    for (const [name, undo] of [...this.saved].reverse()) {
      try {
        if (Array.isArray(undo)) for (const [program, ...args] of undo) sent(await run(program, args));
        else await undo();
        this.saved.delete(name);
      } catch (error) {
        this.options.progress?.(`The ${name} was not put back (${messageOf(error)}). Set it on the device.`);
      }
    }
    process.off("exit", this.atExit);
  }

  /** A second Ctrl-C ends the process without waiting for `restore`. */
  private readonly atExit = (): void => {
    for (const undo of [...this.saved.values()].reverse()) {
      for (const [program, ...args] of Array.isArray(undo) ? undo : [])
        execaSync(program, args, { timeout: AT_EXIT_MS, stdio: "ignore", reject: false });
    }
  };
}
