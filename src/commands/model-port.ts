import type { Diagnosis } from "../core/executor.js";
import type { Context } from "./context.js";

/** What src/entry/providers.ts exports as `models`. */
export interface Models {
  doctor(options: { live: boolean }, context: Pick<Context, "environment" | "signal">): Promise<Diagnosis[]>;
}
