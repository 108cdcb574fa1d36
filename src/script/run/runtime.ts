import type { Expr, Stmt } from "../syntax/ast.js";
import type { Stage } from "../xcui/stage.js";
import type { Scope } from "./scope.js";
import type { Slot } from "./signature.js";
import type { Types } from "./types.js";
import type { Value } from "./values.js";

/** How a block ended, if not at its end. */
export type Jump = { is: "break" | "continue" } | { is: "return"; value: Value } | undefined;

export interface Given {
  label?: string;
  trailing?: boolean;
  value: Value;
}

/** One for each parameter, undefined where it was left out. A variadic one is an array. */
export type Args = (Value | undefined)[];

export type Implementation<Self> = (self: Self, args: Args, stage: Stage) => unknown;

/** A member of one of Apple's types. */
export interface Member {
  type: string;
  name: string;
  /** Absent for a property. */
  slots?: Slot[];
  /** It returns the new value of what it was called on, and its own result. */
  mutating: boolean;
  run: Implementation<never>;
}

/** What the parts of the interpreter need of each other. */
export interface Runtime {
  readonly stage: Stage;
  readonly types: Types;
  readonly library: readonly Member[];
  readonly file: Scope;
  /** The static properties that have been read or set, by `Type.name`. */
  readonly statics: Map<string, Value>;
  depth: number;
  evaluate(expr: Expr, scope: Scope): Promise<Value>;
  execute(body: readonly Stmt[], scope: Scope): Promise<Jump>;
}
