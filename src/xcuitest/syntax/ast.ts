// The part of Swift that runs. Whatever has no form here is refused while the file is read.

export interface Argument {
  label?: string;
  value: Expr;
  /** A trailing closure, which may leave out its label. */
  trailing?: boolean;
}

export interface Parameter {
  label?: string;
  name: string;
  type?: string;
  fallback?: Expr;
  variadic?: boolean;
}

export interface Callable {
  /** Absent for a closure that uses `$0`. */
  parameters?: Parameter[];
  returns?: string;
  body: Stmt[];
}

export type Expr = { line: number } & (
  | { is: "literal"; value: null | boolean | bigint | number }
  | { is: "string"; parts: (string | Expr)[] }
  | { is: "line" }
  | { is: "name"; name: string }
  /** An implicit member, such as `.button`. */
  | { is: "case"; name: string }
  | { is: "member"; base: Expr; name: string }
  | { is: "call"; callee: Expr; args: Argument[] }
  | { is: "index"; base: Expr; args: Argument[] }
  /** `maybe` is the `?` of optional chaining, and `chain` is all that a nil there skips. */
  | { is: "maybe" | "force" | "chain" | "try?"; base: Expr }
  | { is: "prefix"; op: string; base: Expr }
  | { is: "binary"; op: string; left: Expr; right: Expr }
  | { is: "range"; from?: Expr; to?: Expr; closed: boolean }
  /** `op` is empty for `=`, and `+` for `+=`. */
  | { is: "assign"; op: string; target: Expr; value: Expr }
  | { is: "ternary"; test: Expr; yes: Expr; no: Expr }
  | { is: "cast"; op: string; base: Expr; type: string }
  | { is: "array"; items: Expr[] }
  | { is: "dictionary"; entries: [Expr, Expr][] }
  | { is: "tuple"; items: Argument[] }
  | { is: "closure"; callable: Callable }
);
export type ExprOf<K extends Expr["is"]> = Expr & { is: K };

/** A name, `_`, or a tuple of patterns. */
export type Pattern = string | Pattern[];

/** With `binds` it is an `if let`. */
export interface Condition {
  binds?: Pattern;
  value: Expr;
}

export interface SwitchCase {
  /** A string binds the subject to that name. */
  matches: (Expr | string)[];
  where?: Expr;
  body: Stmt[];
}

export interface Variable {
  is: "variable";
  pattern: Pattern;
  mutable: boolean;
  type?: string;
  value?: Expr;
  getter?: Callable;
  static?: boolean;
  lazy?: boolean;
}

export interface Func {
  is: "func";
  /** `init` for an initialiser. */
  name: string;
  callable: Callable;
  static?: boolean;
  mutating?: boolean;
}

export interface TypeDeclaration {
  is: "type";
  kind: string;
  name: string;
  parents: string[];
  cases: { name: string; raw?: Expr }[];
  members: Stmt[];
}

export type Stmt = { line: number } & (
  | Variable
  | Func
  | TypeDeclaration
  | { is: "expression" | "throw"; value: Expr }
  | { is: "return"; value?: Expr }
  | { is: "break" | "continue" }
  | { is: "if"; conditions: Condition[]; body: Stmt[]; otherwise: Stmt[] }
  | { is: "guard"; conditions: Condition[]; otherwise: Stmt[] }
  | { is: "while"; conditions: Condition[]; body: Stmt[]; bodyFirst: boolean }
  | { is: "for"; pattern: Pattern; sequence: Expr; where?: Expr; body: Stmt[] }
  | { is: "switch"; subject: Expr; cases: SwitchCase[] }
  | { is: "do"; body: Stmt[]; catches: SwitchCase[] }
  | { is: "defer"; body: Stmt[] }
);
export type StmtOf<K extends Stmt["is"]> = Stmt & { is: K };

export const namesIn = (pattern: Pattern): string[] =>
  typeof pattern === "string" ? [pattern] : pattern.flatMap(namesIn);

/** The text of a string literal that interpolates nothing. */
export const plainText = (expr: Expr | undefined): string | undefined =>
  expr?.is === "string" && expr.parts.every((part) => typeof part === "string") ? expr.parts.join("") : undefined;

/** Something in the file that cannot be run. */
export class CompileError extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}
