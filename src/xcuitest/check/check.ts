// Goes through a whole script before its first action, and refuses every name and call that could not be run.
import { LIBRARY } from "../library/index.js";
import { StopTest } from "../run/errors.js";
import { type DeclaredTypes, paramsOf } from "../run/types.js";
import {
  type Argument,
  type Callable,
  CompileError,
  type Condition,
  type Expr,
  namesIn,
  type Pattern,
  plainText,
  type Stmt,
} from "../syntax/ast.js";
import { parsePredicate } from "../xcui/predicate-format.js";
import { type Definition, SymbolTable, usageProblem } from "./symbols.js";

export interface StaticCheck {
  errors: CompileError[];
  /** The variables that the script reads by name, and the line of each one that it has no fallback for. */
  variables: Map<string, number | undefined>;
  /** The first bundle id that it names. */
  bundle?: string;
}

interface StaticScope {
  names: [string, Definition][];
  /** The type whose members need no `self.` here. */
  owner?: string;
}

const VALUE: Definition = { own: true };
const bound = (pattern: Pattern | undefined, settable = true): StaticScope["names"] =>
  namesIn(pattern ?? []).map((name) => [name, { ...VALUE, settable }]);
const within = (scope: StaticScope, names: StaticScope["names"]): StaticScope => ({
  ...scope,
  names: [...scope.names, ...names],
});

const undeclared = (name: string): string => `\`${name}\` is neither declared in this file nor supported`;
const isBuiltInType = (name: string): boolean =>
  /^(NSObject|Error|Sequence)$/.test(name) || LIBRARY.some(({ type }) => type === name);

/** The expressions directly inside any part of the tree. */
function partsOf(holder: object): Expr[] {
  return Object.values(holder).flatMap((part: unknown) => {
    if (typeof part !== "object" || part === null) return [];
    return "is" in part ? [part as Expr] : partsOf(part);
  });
}

function tupleLabelsIn(holder: object): string[] {
  return partsOf(holder).flatMap((part) => [
    ...(part.is === "tuple" ? part.items.flatMap(({ label }) => label ?? []) : []),
    ...tupleLabelsIn(part),
  ]);
}

/** Whether an expression is an optional, as far as its syntax shows. `map` on an optional string would otherwise go through its characters. */
const isOptional = (expr: Expr): boolean =>
  expr.is === "chain" ||
  expr.is === "try?" ||
  (expr.is === "cast" && expr.op === "as?") ||
  (expr.is === "member" && /^(first|last|placeholderValue)$/.test(expr.name));

class Checker {
  readonly found: StaticCheck = { errors: [], variables: new Map() };
  private readonly symbols: SymbolTable;
  private readonly tupleLabels: Set<string>;

  constructor(program: readonly Stmt[], types: DeclaredTypes) {
    this.symbols = new SymbolTable(types);
    this.tupleLabels = new Set(tupleLabelsIn(program));
  }

  private refuse(line: number, why: string | undefined): undefined {
    if (why) this.found.errors.push(new CompileError(line, why));
  }

  private definitions(expr: Expr, scope: StaticScope): Definition[] {
    const { symbols } = this;
    if (expr.is === "member") {
      const { base, name } = expr;
      const isBuiltIn =
        base.is === "name" && !symbols.types.declared.has(base.name) && symbols.type(base.name).length > 0;
      if (name === "init" || (base.is === "name" && base.name === "super" && /^(setUp|tearDown)/.test(name)))
        return [VALUE];
      return [
        ...symbols.members(name, isBuiltIn ? [`${base.name}.Type`] : undefined),
        ...symbols.type(name),
        ...(this.tupleLabels.has(name) ? [VALUE] : []),
      ];
    }
    if (expr.is !== "name" || /^(_|self|Self|super|\$\d+)$/.test(expr.name)) return [{ ...VALUE, settable: true }];
    const hierarchy = scope.owner ? symbols.types.hierarchy(scope.owner) : [];
    const local = scope.names.filter(([name]) => name === expr.name).map(([, definition]) => definition);
    return [...local, ...symbols.members(expr.name, ["", ...hierarchy]), ...symbols.type(expr.name)];
  }

  private use(expr: Expr, scope: StaticScope, args?: Argument[], sets?: boolean): undefined {
    if (expr.is !== "name" && expr.is !== "member") return this.expr(expr, scope);
    const before = this.found.errors.length;
    if (expr.is === "member") this.expr(expr.base, scope);
    // What follows an unknown name is unknown too, which need not be said.
    if (this.found.errors.length > before) return;
    if (expr.is === "member" && /^(map|flatMap)$/.test(expr.name) && isOptional(expr.base)) {
      return this.refuse(expr.line, `\`${expr.name}\` on an optional is not supported; use \`if let\``);
    }
    const definitions = this.definitions(expr, scope);
    const unknown = definitions.length === 0 && expr.is === "name" && undeclared(expr.name);
    this.refuse(expr.line, unknown || usageProblem(expr.name, definitions, args, sets));
  }

  /** Reads what a call's literal arguments show before the run: the bundle id, variables, and predicate formats. */
  private literals(
    name: string,
    [first, ...rest]: Argument[],
    line: number,
    scope: StaticScope,
    guarded: boolean,
  ): undefined {
    const text = plainText(first?.value);
    if (text === undefined) return;
    if (name === "XCUIApplication" && !text.startsWith("com.apple.springboard")) this.found.bundle ??= text;
    if (name === "env" || name === "environment") {
      const hierarchy = this.symbols.types.hierarchy(scope.owner ?? "");
      const isOwn =
        scope.names.some(([each]) => each === name) || this.symbols.members(name, hierarchy.filter(Boolean)).length > 0;
      const needed = name === "env" && !isOwn && !guarded && rest.length === 0;
      this.found.variables.set(text, this.found.variables.get(text) ?? (needed ? line : undefined));
    }
    if (name !== "NSPredicate") return;
    try {
      // Arguments are not known yet, and `label` can stand wherever one does.
      parsePredicate(text, Array(rest[0]?.label ? text.length : rest.length).fill("label"));
    } catch (error) {
      if (!(error instanceof StopTest)) throw error;
      this.refuse(line, error.message);
    }
  }

  /** `guarded` is true where the script handles a nil from this expression. */
  private expr(expr: Expr, scope: StaticScope, guarded = false): undefined {
    if (expr.is === "name" || expr.is === "member") return this.use(expr, scope);
    if (expr.is === "closure") return this.callable(expr.callable, scope);
    if (expr.is === "case")
      return this.refuse(expr.line, this.symbols.isCase(expr.name) ? undefined : `\`.${expr.name}\` is not supported`);
    if (expr.is === "assign") {
      this.use(expr.target, scope, undefined, true);
      return this.expr(expr.value, scope);
    }
    if (expr.is !== "call" && expr.is !== "index") {
      const handlesNil =
        expr.is === "binary" && (expr.op === "??" || (expr.right.is === "literal" && expr.right.value === null));
      for (const [at, part] of partsOf(expr).entries()) this.expr(part, scope, handlesNil && (at === 0 || guarded));
      return;
    }
    const subject = expr.is === "call" ? expr.callee : expr.base;
    this.use(subject, scope, expr.is === "call" ? expr.args : undefined);
    if (subject.is === "name" || subject.is === "member")
      this.literals(subject.name, expr.args, expr.line, scope, guarded || subject.is === "member");
    for (const arg of expr.args) this.expr(arg.value, scope);
  }

  private callable({ parameters = [], body }: Callable, scope: StaticScope): undefined {
    for (const { fallback } of parameters) if (fallback) this.expr(fallback, scope);
    const names = parameters.flatMap(({ name }) => bound(name, false));
    this.block(body, within(scope, names));
  }

  private conditions(conditions: readonly Condition[], outer: StaticScope): StaticScope {
    return conditions.reduce((scope, { binds, value }) => {
      this.expr(value, scope, binds !== undefined);
      return within(scope, bound(binds));
    }, outer);
  }

  private statement(each: Stmt, scope: StaticScope): undefined {
    switch (each.is) {
      case "variable":
        if (each.getter) this.callable(each.getter, scope);
        return each.value && this.expr(each.value, scope);
      case "func":
        return this.callable(each.callable, scope);
      case "type": {
        const parent = each.kind === "class" ? each.parents[0] : each.kind === "extension" ? each.name : undefined;
        if (parent && !this.symbols.types.defines(parent) && !isBuiltInType(parent))
          this.refuse(each.line, undeclared(parent));
        for (const member of each.members) this.statement(member, { ...scope, owner: each.name });
        return;
      }
      case "if":
        this.block(each.body, this.conditions(each.conditions, scope));
        return this.block(each.otherwise, scope);
      case "guard":
        this.conditions(each.conditions, scope);
        return this.block(each.otherwise, scope);
      case "while":
        return this.block(each.body, this.conditions(each.conditions, scope));
      case "for": {
        const inner = within(scope, bound(each.pattern));
        this.expr(each.sequence, scope);
        if (each.where) this.expr(each.where, inner);
        return this.block(each.body, inner);
      }
      case "defer":
        return this.block(each.body, scope);
      case "switch":
      case "do":
        if (each.is === "do") this.block(each.body, scope);
        else this.expr(each.subject, scope);
        for (const { matches, where, body } of each.is === "do" ? each.catches : each.cases) {
          const inner = within(scope, bound(matches.filter((match) => typeof match === "string")));
          for (const part of partsOf([matches, where])) this.expr(part, inner);
          this.block(body, inner);
        }
        return;
      default:
        for (const part of partsOf(each)) this.expr(part, scope);
    }
  }

  block(body: readonly Stmt[], outer: StaticScope): undefined {
    const declared = body.flatMap((each): StaticScope["names"] => {
      if (each.is === "func") return [[each.name, { params: paramsOf(each.callable.parameters), own: true }]];
      if (each.is === "guard") return each.conditions.flatMap(({ binds }) => bound(binds));
      return each.is === "variable" ? bound(each.pattern, each.mutable || !each.value) : [];
    });
    for (const each of body) this.statement(each, within(outer, declared));
  }
}

export function check(program: readonly Stmt[], types: DeclaredTypes): StaticCheck {
  const checker = new Checker(program, types);
  checker.block(program, { names: [] });
  return checker.found;
}
