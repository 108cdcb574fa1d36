import type { Callable, Func } from "../syntax/ast.js";
import type { Value } from "./values.js";

interface Binding {
  value: Value;
  type?: string;
  getter?: { callable: Callable; scope: LexicalScope };
}

/** The names of one block. */
export class LexicalScope {
  readonly bindings = new Map<string, Binding>();
  readonly functions: Func[] = [];
  /** What a method was called on, and the type that declares the method. */
  readonly receiver?: { self: Value; owner: string };

  constructor(
    readonly parent?: LexicalScope,
    receiver?: LexicalScope["receiver"],
  ) {
    this.receiver = receiver ?? parent?.receiver;
  }

  /** This scope and the enclosing ones, without the file's: the members of `self` are looked up before that one. */
  get locals(): LexicalScope[] {
    return this.parent ? [this, ...this.parent.locals] : [];
  }
}
