import type { Expr, Stmt } from "../syntax/ast.js";
import type { TestContext } from "../xcui/test-context.js";
import type { LexicalScope } from "./scope.js";
import type { ParameterSpec } from "./signature.js";
import type { DeclaredTypes } from "./types.js";
import type { MaybeValue, Value } from "./values.js";

/** The control transfer that left a block early, if any. */
export type Jump = { is: "break" | "continue" } | { is: "return"; value: Value } | undefined;

export interface ArgumentValue {
  label?: string;
  trailing?: boolean;
  value: Value;
}

export const valuesOf = (args: readonly ArgumentValue[]): Value[] => args.map((arg) => arg.value);

/** One for each parameter, undefined where it was left out. A variadic one is an array. */
export type Args = MaybeValue[];

export type Implementation<Self> = (self: Self, args: Args, context: TestContext) => unknown;

/** A member of one of Apple's types. */
export interface LibraryMember {
  type: string;
  name: string;
  /** Absent for a property. */
  params?: ParameterSpec[];
  /** It returns the new value of what it was called on, and its own result. */
  mutating: boolean;
  run: Implementation<never>;
}

/** What the parts of the interpreter need of each other. */
export interface Runtime {
  readonly context: TestContext;
  readonly types: DeclaredTypes;
  readonly library: readonly LibraryMember[];
  readonly file: LexicalScope;
  /** The static properties that have been read or set, by `Type.name`. */
  readonly statics: Map<string, Value>;
  depth: number;
  evaluate(expr: Expr, scope: LexicalScope): Promise<Value>;
  execute(body: readonly Stmt[], scope: LexicalScope): Promise<Jump>;
}
