import type { Func, Routine } from "../syntax/ast.js";
import type { Value } from "./values.js";

export interface Binding {
  value: Value;
  type?: string;
  getter?: { routine: Routine; scope: Scope };
}

/** The names of one block. */
export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly functions: Func[] = [];
  /** What a method was called on, and the type that declares the method. */
  readonly receiver?: { self: Value; owner: string };

  constructor(
    readonly parent?: Scope,
    receiver?: Scope["receiver"],
  ) {
    this.receiver = receiver ?? parent?.receiver;
  }

  /** This one and those around it, short of the file's own, which the members of `self` come before. */
  get locals(): Scope[] {
    return this.parent ? [this, ...this.parent.locals] : [];
  }
}
