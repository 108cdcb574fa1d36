// Calls the script's own functions and closures.
import type { Pattern, Routine } from "../syntax/ast.js";
import { instance } from "./expect.js";
import type { Given, Runtime } from "./runtime.js";
import { Scope } from "./scope.js";
import { fit } from "./signature.js";
import { Halt, trap } from "./stops.js";
import { slotsOf } from "./types.js";
import { Case, Closure, isArray, keyOf, Tuple, type Value } from "./values.js";

export const MOST_DEPTH = 200;

/** A set is an array in a fixed order, with each element once. */
export const asSet = (list: readonly Value[]): Value[] =>
  [...new Map(list.map((item) => [keyOf(item), item]))].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);

/** A literal takes the type that is asked for: `let wait: TimeInterval = 5`, or `.one` for an enum. */
export function typed(value: Value, annotation: string | undefined, rt: Runtime): Value {
  const type = annotation?.replace(/[?!]$/, "") ?? "";
  if (typeof value === "bigint" && /^(Double|Float|CGFloat|TimeInterval)$/.test(type)) return Number(value);
  if (isArray(value) && type.startsWith("Set")) return asSet(value);
  if (isArray(value) && type.startsWith("[")) return value.map((item) => typed(item, type.slice(1, -1), rt));
  const name = type.split(".").at(-1) ?? "";
  return value instanceof Case && rt.types.declared.get(name)?.kind === "enum" ? new Case(value.name, name) : value;
}

export function bind(pattern: Pattern, value: Value, scope: Scope, type?: string): void {
  if (typeof pattern === "string") return void scope.bindings.set(pattern, { value, type });
  const { items } = instance(value, Tuple, "a tuple");
  pattern.forEach((part, at) => void bind(part, items[at] ?? null, scope));
}

async function enter(routine: Routine, scope: Scope, rt: Runtime): Promise<Value> {
  if (rt.depth >= MOST_DEPTH) throw new Halt(`calls are nested more than ${MOST_DEPTH} deep; is a recursion endless?`);
  const { line } = rt.stage;
  rt.depth++;
  try {
    const jump = await rt.execute(returning(routine.body), scope);
    rt.stage.line = line;
    return typed(jump?.is === "return" ? jump.value : null, routine.returns, rt);
  } finally {
    rt.depth--;
  }
}

/** A body of one expression returns it, and so does each branch of a body of one `if` or `switch`. */
function returning(body: Routine["body"]): Routine["body"] {
  const [only] = body;
  if (!only || body.length > 1) return body;
  if (only.is === "expression") return [{ ...only, is: "return" }];
  if (only.is === "if") return [{ ...only, body: returning(only.body), otherwise: returning(only.otherwise) }];
  if (only.is !== "switch") return body;
  return [{ ...only, cases: only.cases.map((each) => ({ ...each, body: returning(each.body) })) }];
}

/** The call of a function, or undefined if the arguments do not fit it. `scope` is new, and becomes the call's. */
export function invocation(routine: Routine, args: readonly Given[], scope: Scope, rt: Runtime) {
  const given = fit(slotsOf(routine.parameters), args);
  if (!given) return undefined;
  return async (): Promise<Value> => {
    for (const [at, { name, type, fallback, variadic }] of (routine.parameters ?? []).entries()) {
      const values = (given[at] ?? []).map((arg) => typed(arg.value, type, rt));
      if (fallback && values.length === 0) values.push(typed(await rt.evaluate(fallback, scope), type, rt));
      bind(name, variadic ? values : (values[0] ?? null), scope);
    }
    return enter(routine, scope, rt);
  };
}

/** Whether the arguments are of the plain types that the parameters name, to choose between overloads. */
export function suits({ parameters = [] }: Routine, args: readonly Given[]): boolean {
  const plain: Record<string, string> = { String: "string", Int: "bigint", Bool: "boolean", Double: "number" };
  return (fit(slotsOf(parameters), args) ?? []).every(([arg], at) => {
    const kind = plain[parameters[at]?.type?.replace(/[?!]$/, "") ?? ""];
    return !arg || arg.value === null || typeof arg.value === (kind ?? "object");
  });
}

const usesSecond = new WeakMap<Routine, boolean>();

/** A closure of two parameters that is given one tuple takes it apart, as in `enumerated().map { i, x in … }`. */
function takesPair(routine: Routine): boolean {
  if (routine.parameters) return routine.parameters.length > 1;
  const mentions = (part: unknown): boolean =>
    typeof part === "object" &&
    part !== null &&
    !("is" in part && part.is === "closure") &&
    (("name" in part && part.name === "$1") || Object.values(part).some(mentions));
  if (!usesSecond.has(routine)) usesSecond.set(routine, mentions(routine.body));
  return usesSecond.get(routine) === true;
}

export function closureOver(routine: Routine, outer: Scope, rt: Runtime): Closure {
  return new Closure((...given) => {
    const scope = new Scope(outer);
    const args = given.length === 1 && given[0] instanceof Tuple && takesPair(routine) ? given[0].items : given;
    const { parameters = args.map((_, at) => ({ name: `$${at}`, type: undefined })) } = routine;
    if (parameters.length !== args.length) trap(`the closure takes ${parameters.length} arguments, not ${args.length}`);
    parameters.forEach(({ name, type }, at) => void bind(name, typed(args[at] ?? null, type, rt), scope));
    return enter(routine, scope, rt);
  });
}
