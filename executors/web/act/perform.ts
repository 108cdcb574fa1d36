import type { ExactAction, ExactVerb } from "../../../src/core/action.js";
import type { Delivery, PerformOptions } from "../../../src/core/executor.js";
import type { Visit } from "../visit.js";

export const VERBS: ExactVerb[] = [];

export async function perform(_visit: Visit, action: ExactAction, _options: PerformOptions): Promise<Delivery> {
  return { status: "not_delivered", detail: `${action.verb} is not supported` };
}
