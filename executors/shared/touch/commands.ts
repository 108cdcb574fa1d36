// The verbs and start-up conditions that work alike on every device, whatever its tools.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ExactOf } from "../../../src/core/action.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { quote } from "../../../src/core/text.js";
import { already, appId, change, confirmed, notDelivered, verified } from "../delivery.js";
import { poll } from "../poll.js";
import type { AppStatus, DeviceCommands, DeviceState, TouchDevice } from "./device.js";
import { isLandscape } from "./picture.js";

const LAUNCH_MS = 20_000;
const TURN_MS = 3000;

export interface AppHost {
  /** The app under test. Absent while the target names none and none has been launched. */
  readonly app: string | undefined;
  read(): Promise<DeviceState>;
  /** The app under test has a process. */
  isAlive(): Promise<boolean>;
  /** Starts it or brings it to the front, and makes it the app under test if there is none. */
  launch(id: string): Promise<void>;
  terminate(id: string): Promise<void>;
  install(path: string): Promise<void>;
}

export function requireApp({ app }: Pick<AppHost, "app">): string {
  if (app) return app;
  throw notDelivered("The target names no app.", "Add its id to the target, after a slash.");
}

/** What a device reports while no app is under test. `usage` shows how to name one. */
export const noAppUnderTest = (usage: string): AppStatus => ({
  presence: "background",
  presenceDetail: `There is no way to identify the app: none is named, and none is in front. Use ${usage}.`,
});

/** The device's state once the app is in front or has ended, or the last state if neither happens in time. */
async function waitForApp(host: Pick<AppHost, "read">): Promise<DeviceState> {
  const arrived = async () => {
    const state = await host.read();
    return state.presence !== "background" && state;
  };
  return (await poll(arrived, { timeoutMs: LAUNCH_MS })) ?? host.read();
}

/** For the preflight, after a launch. */
export async function requireForeground(host: Pick<AppHost, "read">, app: string): Promise<DeviceState> {
  const state = await waitForApp(host);
  const { presence, presenceDetail } = state;
  if (presence === "running") return state;
  if (presence !== "background")
    throw new ProofwalkError(`${app} ${presence === "frozen" ? "froze" : presence} at launch. ${presenceDetail}`);
  throw new ProofwalkError(
    `${app} did not come to the front. ${presenceDetail} Unlock the device, close that, and try again.`,
  );
}

async function restart(host: AppHost): Promise<undefined> {
  await host.terminate(requireApp(host));
  await host.launch(requireApp(host));
  await waitForApp(host);
}

/** The system ends an app whose permissions or files change. That is no fault of the app, so it is started again. */
export async function withRelaunch<T>(host: AppHost, act: () => Promise<T>): Promise<T> {
  const ran = host.app !== undefined && (await host.isAlive());
  const result = await act();
  if (ran && !(await host.isAlive())) await restart(host);
  return result;
}

export function appCommands(host: AppHost): Pick<DeviceCommands, "app" | "restart"> {
  const launch = async (id: string): Promise<Delivery | undefined> => {
    const own = id === (host.app ?? id);
    if (own && (await host.read()).presence === "running") return already("in front");
    await host.launch(id);
    return own && (await waitForApp(host)).presence === "running" ? verified(true, "in front") : undefined;
  };
  return {
    async app({ op, id }) {
      if (op === "install") {
        if (!id || !existsSync(id))
          throw notDelivered(
            `There is no file ${quote(id ?? "")} to install.`,
            "Give the path of a built .app or .apk.",
          );
        await withRelaunch(host, () => host.install(resolve(id)));
        return confirmed("the device installed the app");
      }
      const named = appId(id ?? requireApp(host));
      if (op === "launch") return launch(named);
      if (named === host.app && !(await host.isAlive())) return already("not running");
      await host.terminate(named);
      return named === host.app ? undefined : confirmed("the device ended that app");
    },
    restart: () => restart(host),
  };
}

export type Orientation = ExactOf<"orientation">["orientation"];

/** The `orientation` verb: turns the device, unless it is that way up already, and waits for the app to follow. */
export function orientationCommand(device: Pick<TouchDevice, "read">, rotate: (to: Orientation) => Promise<unknown>) {
  const read = async () => (isLandscape((await device.read()).viewport) ? "landscape" : "portrait");
  return ({ orientation }: ExactOf<"orientation">) => change(orientation, read, () => rotate(orientation), TURN_MS);
}

/** Applies the conditions that were asked for, or fails, since a run under other conditions would mislead. */
export async function applyConditions(
  { commands }: TouchDevice,
  { conditions = {}, progress }: OpenOptions,
): Promise<void> {
  const { appearance, textScale, orientation } = conditions;
  const applyOrFail = async (failure: string, attempt: Promise<Delivery | undefined> | undefined) => {
    if (!attempt) throw new ProofwalkError(failure);
    const delivery = await attempt;
    if (delivery && "readBack" in delivery && !delivery.readBack?.matches) throw new ProofwalkError(failure);
  };
  if (conditions.device || conditions.scale)
    progress?.("A device has its own screen, so --device and --scale are ignored.");
  if (appearance) {
    const failure = `The device did not switch to ${appearance} mode. Switch it in Settings, and leave the option out.`;
    await applyOrFail(failure, commands.appearance?.({ verb: "appearance", mode: appearance }));
  }
  if (textScale) {
    const failure = "The device did not take the text size. Set it in Settings, and leave --text-scale out.";
    await applyOrFail(failure, commands.textsize?.({ verb: "textsize", size: `${Math.round(textScale * 100)}%` }));
  }
  if (orientation) {
    const failure = `The app is not in ${orientation}, and did not turn with the device. Allow that orientation in the app, or leave --orientation out.`;
    await applyOrFail(failure, commands.orientation?.({ verb: "orientation", orientation }));
  }
}
