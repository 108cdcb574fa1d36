import type { Argument, Expr, ExprOf } from "../syntax/ast.js";
import { trap } from "./errors.js";
import { bool } from "./expect.js";
import { closureOver, FLOAT_TYPE, typed } from "./functions.js";
import { hierarchyOf, method, property, setter } from "./members.js";
import { callGlobal, callName, callValue, readName, writeName } from "./names.js";
import { compare, operate, prefixed, subscript, withSubscript } from "./operators.js";
import { type ArgumentValue, type Runtime, valuesOf } from "./runtime.js";
import type { LexicalScope } from "./scope.js";
import { signatureText } from "./signature.js";
import {
  bounded,
  Dictionary,
  EnumCase,
  isArray,
  isNumber,
  Metatype,
  SwiftRange,
  Thrown,
  Tuple,
  textOf,
  typeOf,
  type Value,
} from "./values.js";

/** Leaves an optional chain at its first nil. */
const NIL_IN_CHAIN = Symbol("nil in a chain");

async function evaluateArguments(
  args: readonly Argument[],
  scope: LexicalScope,
  rt: Runtime,
): Promise<ArgumentValue[]> {
  const values: ArgumentValue[] = [];
  for (const arg of args) values.push({ ...arg, value: await rt.evaluate(arg.value, scope) });
  return values;
}

const lacks = (self: Value, name: string): never =>
  trap(self === null ? `found nil before .${name}` : `${typeOf(self)} has no ${name} that is supported`);

async function assign(target: Expr, value: Value, scope: LexicalScope, rt: Runtime): Promise<void> {
  if (target.is === "name") return writeName(target.name, value, scope, rt);
  if (target.is === "tuple" && value instanceof Tuple) {
    for (const [at, item] of target.items.entries()) await assign(item.value, value.items[at] ?? null, scope, rt);
    return;
  }
  if (target.is === "force" || target.is === "maybe" || target.is === "chain")
    return assign(target.base, value, scope, rt);
  if (target.is !== "member" && target.is !== "index") return trap("this cannot be assigned to");
  const base = await rt.evaluate(target.base, scope);
  const changed =
    target.is === "member"
      ? await (setter(base, target.name, rt) ?? lacks(base, `settable ${target.name}`))(value)
      : withSubscript(base, (await evaluateArguments(target.args, scope, rt))[0]?.value ?? null, value);
  if (changed !== undefined) await assign(target.base, changed, scope, rt);
}

async function call({ callee, args, line }: ExprOf<"call">, scope: LexicalScope, rt: Runtime): Promise<Value> {
  const isSuper = callee.is === "member" && callee.base.is === "name" && callee.base.name === "super";
  const subject = callee.is === "member" ? callee.base : callee;
  const self = isSuper || callee.is === "name" ? (scope.receiver?.self ?? null) : await rt.evaluate(subject, scope);
  const values = await evaluateArguments(args, scope, rt);
  rt.context.line = line;
  if (callee.is === "name") return callName(callee.name, values, scope, rt);
  if (callee.is !== "member") return callValue(self, values, rt);
  const { name } = callee;
  const store = async (value: Value) => (isSuper ? undefined : assign(subject, value, scope, rt));
  const found = method(self, name, values, rt, store, isSuper ? scope.receiver?.owner : undefined);
  if (found) return found();
  if (self instanceof Metatype && (name === "init" || rt.types.declared.has(name))) {
    return callGlobal(name === "init" ? self.name : name, values, rt);
  }
  // What XCTestCase itself does in `setUp`, `tearDown` and `init` is nothing.
  return isSuper && /^(setUp|tearDown|init)/.test(name) ? null : lacks(self, signatureText(name, args));
}

function isOfType(value: Value, type: string, rt: Runtime): boolean {
  if (value === null) return false;
  if (/^Any(Object|Hashable)?$/.test(type)) return true;
  if (type.startsWith("[")) return type.includes(":") ? value instanceof Dictionary : isArray(value);
  if (type === "NSNumber" || FLOAT_TYPE.test(type)) return isNumber(value);
  return hierarchyOf(value, rt).includes(type === "NSString" ? "String" : type);
}

async function cast({ op, base, type }: ExprOf<"cast">, scope: LexicalScope, rt: Runtime): Promise<Value> {
  const value = await rt.evaluate(base, scope);
  const fits = op === "as" || isOfType(value, type.replace(/\?$/, ""), rt);
  if (op === "is") return fits;
  if (fits) return typed(value, type, rt);
  return op === "as?" ? null : trap(`${typeOf(value)} cannot be cast to ${type}`);
}

async function binary({ op, left, right }: ExprOf<"binary">, scope: LexicalScope, rt: Runtime): Promise<Value> {
  const a = await rt.evaluate(left, scope);
  if (op === "??") return a ?? rt.evaluate(right, scope);
  if (op === "&&" || op === "||") return bool(a) === (op === "||") ? a : bool(await rt.evaluate(right, scope));
  return operate(op, a, await rt.evaluate(right, scope));
}

export async function evaluate(expr: Expr, scope: LexicalScope, rt: Runtime): Promise<Value> {
  const of = (inner: Expr): Promise<Value> => rt.evaluate(inner, scope);
  const orNil = (expected: (error: unknown) => boolean) => (error: unknown) =>
    expected(error) ? null : Promise.reject(error);
  switch (expr.is) {
    case "literal":
      return expr.value;
    case "line":
      return BigInt(rt.context.line);
    case "string": {
      let text = "";
      for (const part of expr.parts) text += typeof part === "string" ? part : textOf(await of(part));
      return bounded(text);
    }
    case "name":
      return readName(expr.name, scope, rt);
    case "case":
      return new EnumCase(expr.name);
    case "member": {
      const base = await of(expr.base);
      return (property(base, expr.name, rt) ?? lacks(base, expr.name))();
    }
    case "call":
      return call(expr, scope, rt);
    case "index": {
      const [base, args] = [await of(expr.base), await evaluateArguments(expr.args, scope, rt)];
      return (
        method(base, "subscript", args, rt)?.() ?? subscript(base, args[0]?.value ?? null) ?? args[1]?.value ?? null
      );
    }
    case "maybe":
      return (await of(expr.base)) ?? Promise.reject(NIL_IN_CHAIN);
    case "chain":
      return of(expr.base).catch(orNil((error) => error === NIL_IN_CHAIN));
    case "try?":
      return of(expr.base).catch(orNil((error) => error instanceof Thrown));
    case "force":
      return (await of(expr.base)) ?? trap("found nil while unwrapping an optional");
    case "prefix":
      return prefixed(expr.op, await of(expr.base));
    case "binary":
      return binary(expr, scope, rt);
    case "range": {
      const [from, to] = [expr.from ? await of(expr.from) : null, expr.to ? await of(expr.to) : null];
      if (from !== null && to !== null && compare(from, to) > 0) trap(`a range cannot run from ${from} down to ${to}`);
      return new SwiftRange(from, to, expr.closed);
    }
    case "assign": {
      const value = await of(expr.value);
      const store = async () =>
        assign(expr.target, expr.op ? operate(expr.op, await of(expr.target), value) : value, scope, rt);
      return store().then(
        () => null,
        orNil((error) => error === NIL_IN_CHAIN),
      );
    }
    case "ternary":
      return of(bool(await of(expr.test)) ? expr.yes : expr.no);
    case "cast":
      return cast(expr, scope, rt);
    case "array": {
      const items: Value[] = [];
      for (const item of expr.items) items.push(await of(item));
      return items;
    }
    case "dictionary": {
      const pairs: [Value, Value][] = [];
      for (const [key, value] of expr.entries) pairs.push([await of(key), await of(value)]);
      return new Dictionary(pairs);
    }
    case "tuple": {
      const parts = await evaluateArguments(expr.items, scope, rt);
      const labels = parts.map((part) => part.label);
      return new Tuple(valuesOf(parts), labels);
    }
    case "closure":
      return closureOver(expr.callable, scope, rt);
  }
}
