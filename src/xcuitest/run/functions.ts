// Calls the script's own functions and closures.
import type { Callable, Pattern } from "../syntax/ast.js";
import { AbortTest, trap } from "./errors.js";
import { instance } from "./expect.js";
import type { ArgumentValue, Runtime } from "./runtime.js";
import { LexicalScope } from "./scope.js";
import { matchArguments } from "./signature.js";
import { paramsOf } from "./types.js";
import { Closure, EnumCase, isArray, keyOf, Tuple, type Value } from "./values.js";

/** Deeper calls are taken for endless recursion. DIVERGENCES states this limit to users. */
const MAX_DEPTH = 200;
export const FLOAT_TYPE = /^(Double|Float|CGFloat|TimeInterval)$/;

/** A set is an array in a fixed order, with each element once. */
export const asSet = (list: readonly Value[]): Value[] =>
  [...new Map(list.map((item) => [keyOf(item), item]))].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);

/** A literal takes the type that is asked for: `let wait: TimeInterval = 5`, or `.one` for an enum. */
export function typed(value: Value, annotation: string | undefined, rt: Runtime): Value {
  const type = annotation?.replace(/[?!]$/, "") ?? "";
  if (typeof value === "bigint" && FLOAT_TYPE.test(type)) return Number(value);
  if (isArray(value) && type.startsWith("Set")) return asSet(value);
  if (isArray(value) && type.startsWith("[")) return value.map((item) => typed(item, type.slice(1, -1), rt));
  const name = type.split(".").at(-1) ?? "";
  return value instanceof EnumCase && rt.types.declared.get(name)?.kind === "enum"
    ? new EnumCase(value.name, name)
    : value;
}

export function bind(pattern: Pattern, value: Value, scope: LexicalScope, type?: string): void {
  if (typeof pattern === "string") return void scope.bindings.set(pattern, { value, type });
  const { items } = instance(value, Tuple, "a tuple");
  pattern.forEach((part, at) => void bind(part, items[at] ?? null, scope));
}

async function enter(callable: Callable, scope: LexicalScope, rt: Runtime): Promise<Value> {
  if (rt.depth >= MAX_DEPTH)
    throw new AbortTest(`calls are nested more than ${MAX_DEPTH} deep; is a recursion endless?`);
  const { line } = rt.context;
  rt.depth++;
  try {
    const jump = await rt.execute(returning(callable.body), scope);
    rt.context.line = line;
    return typed(jump?.is === "return" ? jump.value : null, callable.returns, rt);
  } finally {
    rt.depth--;
  }
}

/** A body of one expression returns it, and so does each branch of a body of one `if` or `switch`. */
function returning(body: Callable["body"]): Callable["body"] {
  const [only] = body;
  if (!only || body.length > 1) return body;
  if (only.is === "expression") return [{ ...only, is: "return" }];
  if (only.is === "if") return [{ ...only, body: returning(only.body), otherwise: returning(only.otherwise) }];
  if (only.is !== "switch") return body;
  return [{ ...only, cases: only.cases.map((each) => ({ ...each, body: returning(each.body) })) }];
}

/** The call of a function, or undefined if the arguments do not fit it. `scope` is new, and becomes the call's. */
export function invocation(callable: Callable, args: readonly ArgumentValue[], scope: LexicalScope, rt: Runtime) {
  const given = matchArguments(paramsOf(callable.parameters), args);
  if (!given) return undefined;
  return async (): Promise<Value> => {
    for (const [at, { name, type, fallback, variadic }] of (callable.parameters ?? []).entries()) {
      const values = (given[at] ?? []).map((arg) => typed(arg.value, type, rt));
      if (fallback && values.length === 0) values.push(typed(await rt.evaluate(fallback, scope), type, rt));
      bind(name, variadic ? values : (values[0] ?? null), scope);
    }
    return enter(callable, scope, rt);
  };
}

/** Whether the arguments are of the plain types that the parameters name, to choose between overloads. */
export function matchesTypes({ parameters = [] }: Callable, args: readonly ArgumentValue[]): boolean {
  const plain: Record<string, string> = { String: "string", Int: "bigint", Bool: "boolean", Double: "number" };
  return (matchArguments(paramsOf(parameters), args) ?? []).every(([arg], at) => {
    const kind = plain[parameters[at]?.type?.replace(/[?!]$/, "") ?? ""];
    return !arg || arg.value === null || typeof arg.value === (kind ?? "object");
  });
}

const usesSecond = new WeakMap<Callable, boolean>();

/** A closure of two parameters that is given one tuple takes it apart, as in `enumerated().map { i, x in … }`. */
function takesPair(callable: Callable): boolean {
  if (callable.parameters) return callable.parameters.length > 1;
  const mentions = (part: unknown): boolean =>
    typeof part === "object" &&
    part !== null &&
    !("is" in part && part.is === "closure") &&
    (("name" in part && part.name === "$1") || Object.values(part).some(mentions));
  if (!usesSecond.has(callable)) usesSecond.set(callable, mentions(callable.body));
  return usesSecond.get(callable) === true;
}

export function closureOver(callable: Callable, outer: LexicalScope, rt: Runtime): Closure {
  return new Closure((...given) => {
    const scope = new LexicalScope(outer);
    const args = given.length === 1 && given[0] instanceof Tuple && takesPair(callable) ? given[0].items : given;
    const { parameters = args.map((_, at) => ({ name: `$${at}`, type: undefined })) } = callable;
    if (parameters.length !== args.length) trap(`the closure takes ${parameters.length} arguments, not ${args.length}`);
    parameters.forEach(({ name, type }, at) => void bind(name, typed(args[at] ?? null, type, rt), scope));
    return enter(callable, scope, rt);
  });
}
