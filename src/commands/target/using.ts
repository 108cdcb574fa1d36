import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import type { OpenOptions } from "../../core/target.js";
import type { Context, Lease } from "../context.js";
import { type OpenInput, openFlags, openOptionsOf, requireTarget, type TargetInput, targetFlags } from "./flags.js";
import { maskedDriver } from "./masked-driver.js";

/** The input of a command that works on an open app. */
export const appFlags = { ...targetFlags, ...openFlags };
export type AppInput = TargetInput & OpenInput;

/** Direct steps keep what they set on a device. If they begin with an app's lifecycle, it is not launched for them. */
export const openingFor = ([first]: readonly Action[]) => ({ keepSettings: true, leaveApp: first?.verb === "app" });

/** Has the command's target open for the length of `work`, whose driver gives masked answers. */
export async function usingApp<T>(
  input: AppInput,
  context: Context,
  work: (driver: Driver, lease: Lease) => Promise<T>,
  more: Pick<OpenOptions, "leaveApp" | "keepSettings"> = {},
): Promise<T> {
  const lease = await context.open(requireTarget(input, context), {
    ...(await openOptionsOf(input, context)),
    ...more,
  });
  try {
    return await work(maskedDriver(lease.driver), lease);
  } finally {
    await lease.release();
  }
}
