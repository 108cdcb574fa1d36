// Finds what `value.name` and `value.name(…)` mean: a stored property, the script's own member, or Apple's.
import type { Func, Variable } from "../syntax/ast.js";
import { trap } from "./errors.js";
import { closureOver, invocation, matchesTypes, typed } from "./functions.js";
import { type ArgumentValue, type LibraryMember, type Runtime, valuesOf } from "./runtime.js";
import { LexicalScope } from "./scope.js";
import { matchArguments } from "./signature.js";
import { Closure, EnumCase, Instance, type MaybeValue, Metatype, Struct, typeOf, type Value } from "./values.js";

export type Thunk = () => Promise<Value>;
/** Stores the new value of what a mutating member was used on. */
export type Store = (value: Value) => Promise<void>;

const scopeOn = (self: Value, owner: string, rt: Runtime): LexicalScope => new LexicalScope(rt.file, { self, owner });

export function hierarchyOf(self: Value, { types }: Runtime): string[] {
  if (self instanceof Metatype) return types.hierarchy(self.name);
  if (!(self instanceof EnumCase)) return types.hierarchy(typeOf(self));
  const enums = self.type === "Case" ? types.enumsWith(self.name).map((each) => each.name) : [self.type];
  if (enums.length > 1) trap(`.${self.name} may belong to ${enums.join(" or ")}; write its type before it`);
  return enums[0] ? types.hierarchy(enums[0]) : ["Case"];
}

export const builtIn = (self: Value, type: string, name: string, rt: Runtime): LibraryMember[] =>
  rt.library.filter((each) => each.name === name && each.type === (self instanceof Metatype ? `${type}.Type` : type));

export const runBuiltIn = async (member: LibraryMember, self: Value, args: MaybeValue[], rt: Runtime): Promise<Value> =>
  ((await member.run(self as never, args, rt.context)) ?? null) as Value;

/** The first of these that the arguments fit. */
export function builtInCall(
  members: LibraryMember[],
  self: Value,
  args: readonly ArgumentValue[],
  rt: Runtime,
  store?: Store,
) {
  for (const member of members) {
    const given = member.params && matchArguments(member.params, args);
    if (!given) continue;
    const values = given.map((each, at) => (member.params?.[at]?.variadic ? valuesOf(each) : each[0]?.value));
    return async (): Promise<Value> => {
      const result = await runBuiltIn(member, self, values, rt);
      if (!member.mutating) return result;
      const [changed = null, returned = null] = result as Value[];
      await store?.(changed);
      return returned;
    };
  }
  return undefined;
}

/** The overloads that the arguments suit come first. */
export const overloads = (functions: readonly Func[], name: string, args: readonly ArgumentValue[]): Func[] =>
  functions
    .filter((each) => each.name === name)
    .sort((a, b) => Number(matchesTypes(b.callable, args)) - Number(matchesTypes(a.callable, args)));

async function initial({ value, type }: Variable, scope: LexicalScope, rt: Runtime): Promise<Value> {
  return value ? typed(await rt.evaluate(value, scope), type, rt) : null;
}

function declaredProperty(self: Value, type: string, name: string, rt: Runtime): Thunk | undefined {
  const variable = rt.types
    .variables(type)
    .find((each) => each.pattern === name && !!each.static === self instanceof Metatype);
  if (!variable) return undefined;
  const scope = scopeOn(self, type, rt);
  if (variable.getter) return invocation(variable.getter, [], scope, rt);
  const [kept, key] =
    self instanceof Instance && !variable.static ? [self.fields, name] : [rt.statics, `${type}.${name}`];
  return async () => {
    if (!kept.has(key)) kept.set(key, await initial(variable, scope, rt));
    return kept.get(key) ?? null;
  };
}

async function rawValue(self: EnumCase, type: string, rt: Runtime): Promise<Value> {
  const { cases = [], parents = [] } = rt.types.declared.get(type) ?? {};
  let raw: Value = -1n;
  for (const each of cases) {
    if (each.raw) raw = typed(await rt.evaluate(each.raw, rt.file), parents[0], rt);
    else raw = parents[0] === "String" || typeof raw !== "bigint" ? each.name : raw + 1n;
    if (each.name === self.name) break;
  }
  return raw;
}

function enumProperty(self: Value, type: string, name: string, rt: Runtime): Thunk | undefined {
  const cases = rt.types.declared.get(type)?.cases.map((each) => new EnumCase(each.name, type)) ?? [];
  if (cases.length === 0) return undefined;
  if (self instanceof EnumCase) return name === "rawValue" ? () => rawValue(self, type, rt) : undefined;
  const found = name === "allCases" ? cases : cases.find((each) => each.name === name);
  return found && (async () => found);
}

export function property(self: Value, name: string, rt: Runtime): Thunk | undefined {
  if (self instanceof Instance && self.fields.has(name)) return async () => self.fields.get(name) ?? null;
  for (const type of hierarchyOf(self, rt)) {
    const own = declaredProperty(self, type, name, rt) ?? enumProperty(self, type, name, rt);
    if (own) return own;
    const member = builtIn(self, type, name, rt).find((each) => !each.params);
    if (member) return () => runBuiltIn(member, self, [], rt);
    const func = rt.types.functions(type).find((each) => each.name === name);
    if (func) return async () => closureOver(func.callable, scopeOn(self, type, rt), rt);
  }
  const isType = rt.types.declared.has(name) || rt.library.some((each) => each.type === `${name}.Type`);
  return self instanceof Metatype && isType ? async () => new Metatype(name) : undefined;
}

/** `above` is the type after which to look, for `super`. */
export function method(
  self: Value,
  name: string,
  args: readonly ArgumentValue[],
  rt: Runtime,
  store?: Store,
  above?: string,
) {
  const hierarchy = hierarchyOf(self, rt);
  for (const type of hierarchy.slice(hierarchy.indexOf(above ?? "") + 1)) {
    const declared = rt.types.functions(type).filter((each) => !!each.static === self instanceof Metatype);
    for (const { callable, mutating } of overloads(declared, name, args)) {
      const scope = scopeOn(mutating && self instanceof Struct ? self.copy() : self, type, rt);
      const call = invocation(callable, args, scope, rt);
      if (!call) continue;
      return async (): Promise<Value> => {
        const result = await call();
        if (mutating || name === "init") await store?.(scope.receiver?.self ?? null);
        return result;
      };
    }
    const call = builtInCall(builtIn(self, type, name, rt), self, args, rt, store);
    if (call) return call;
  }
  const held = self instanceof Instance && self.fields.get(name);
  return held instanceof Closure ? () => held.call(...valuesOf(args)) : undefined;
}

/** How to set a property. It gives the owner's new value if that is a struct, which is copied on every change. */
export function setter(self: Value, name: string, rt: Runtime): ((value: Value) => Promise<MaybeValue>) | undefined {
  for (const type of hierarchyOf(self, rt)) {
    const variable = rt.types.variables(type).find((each) => each.pattern === name && !each.getter);
    const [member] = builtIn(self, type, `${name}=`, rt);
    if (member) return (value) => runBuiltIn(member, self, [value], rt).then(() => undefined);
    if (!variable || !(self instanceof Instance) || !!variable.static !== self instanceof Metatype) continue;
    return async (given) => {
      const owner = self instanceof Struct ? self.copy() : self;
      const value = typed(given, variable.type, rt);
      if (variable.static) rt.statics.set(`${type}.${name}`, value);
      else owner.fields.set(name, value);
      return owner === self ? undefined : owner;
    };
  }
  return undefined;
}

/** `Type(…)` for one of the script's own types. */
export async function construct(type: string, args: readonly ArgumentValue[], rt: Runtime): Promise<Value> {
  const { kind, cases = [] } = rt.types.declared.get(type) ?? {};
  if (kind === "enum") {
    const all = cases.map((each) => new EnumCase(each.name, type));
    for (const each of all) if ((await rawValue(each, type, rt)) === args[0]?.value) return each;
    return null;
  }
  let self: Value = kind === "struct" ? new Struct(type) : new Instance(type);
  const { fields } = self;
  for (const variable of rt.types.stored(type).filter((each) => !each.lazy)) {
    fields.set(String(variable.pattern), await initial(variable, scopeOn(new Metatype(type), type, rt), rt));
  }
  const own = method(self, "init", args, rt, async (made) => {
    self = made;
  });
  if (own) await own();
  else {
    const params = rt.types.memberwise(type);
    const given = matchArguments(params, args) ?? trap(`${type} has no initialiser for these arguments`);
    for (const [at, { label = "", variable }] of params.entries()) {
      for (const { value } of given[at] ?? []) fields.set(label, typed(value, variable.type, rt));
    }
  }
  return self;
}
