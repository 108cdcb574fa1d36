import type { Action } from "../core/action.js";
import type { Outcome } from "../core/outcome.js";
import type { PageView } from "../snapshot/page/view.js";

/** Several steps that belong together. Each `yield` gives a step, and is answered with what came of it. */
export type Task<Result = void> = Generator<Action, Result, { view: PageView; outcome?: Outcome }>;

export const press = ({ handle }: { handle: string }): Action => ({ verb: "press", target: { handle } });

export function* pressAll(controls: readonly { handle: string }[]): Task {
  for (const control of controls) yield press(control);
}
