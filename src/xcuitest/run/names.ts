// What a bare name means: a local, then a member of `self`, then a global of the file, then one of Apple's.

import { trap } from "./errors.js";
import { closure } from "./expect.js";
import { closureOver, invocation, typed } from "./functions.js";
import {
  builtIn,
  builtInCall,
  construct,
  hierarchyOf,
  method,
  overloads,
  property,
  runBuiltIn,
  type Store,
  setter,
  type Thunk,
} from "./members.js";
import { type ArgumentValue, type Runtime, valuesOf } from "./runtime.js";
import { LexicalScope } from "./scope.js";
import { signatureText } from "./signature.js";
import { Closure, Metatype, type Value } from "./values.js";

const globals = (name: string, rt: Runtime) => builtIn(null, "", name, rt);

function first<T, R>(list: readonly T[], find: (each: T) => R | undefined): R | undefined {
  for (const each of list) {
    const found = find(each);
    if (found) return found;
  }
  return undefined;
}

/** `self`, then its type, for the static members. */
function receivers({ receiver }: LexicalScope): Value[] {
  return receiver ? [receiver.self, new Metatype(receiver.owner)] : [];
}

const storeSelf =
  ({ receiver }: LexicalScope): Store =>
  async (value) => {
    if (receiver) receiver.self = value;
  };

function readIn(scope: LexicalScope, name: string, rt: Runtime): Thunk | undefined {
  const binding = scope.bindings.get(name);
  if (binding?.getter) return invocation(binding.getter.callable, [], new LexicalScope(binding.getter.scope), rt);
  if (binding) return async () => binding.value;
  const func = scope.functions.find((each) => each.name === name);
  return func && (async () => closureOver(func.callable, scope, rt));
}

export async function readName(name: string, scope: LexicalScope, rt: Runtime): Promise<Value> {
  const self = scope.receiver?.self ?? null;
  if (name === "self") return self;
  if (name === "Self") return new Metatype(hierarchyOf(self, rt)[0] ?? "");
  const read =
    first(scope.locals, (each) => readIn(each, name, rt)) ??
    first(receivers(scope), (each) => property(each, name, rt)) ??
    readIn(rt.file, name, rt);
  if (read) return read();
  const global = globals(name, rt).find((each) => !each.params);
  if (global) return runBuiltIn(global, null, [], rt);
  return /^[A-Z]/.test(name) ? new Metatype(name) : trap(`${name} has no value here`);
}

export async function writeName(name: string, value: Value, scope: LexicalScope, rt: Runtime): Promise<void> {
  if (name === "_") return;
  if (name === "self") return storeSelf(scope)(value);
  const local = first(scope.locals, (each) => each.bindings.get(name));
  const set = local ? undefined : first(receivers(scope), (each) => setter(each, name, rt));
  const binding = local ?? rt.file.bindings.get(name);
  if (set) {
    const changed = await set(value);
    if (changed) await storeSelf(scope)(changed);
  } else if (binding) binding.value = typed(value, binding.type, rt);
  else await runBuiltIn(globals(`${name}=`, rt)[0] ?? trap(`${name} cannot be set`), null, [value], rt);
}

function callIn(scope: LexicalScope, name: string, args: readonly ArgumentValue[], rt: Runtime): Thunk | undefined {
  const held = scope.bindings.get(name)?.value;
  if (held instanceof Closure) return () => held.call(...valuesOf(args));
  return first(overloads(scope.functions, name, args), (each) =>
    invocation(each.callable, args, new LexicalScope(scope), rt),
  );
}

/** `Type(…)`, for one of the script's types or one of Apple's, and any of Apple's functions. */
export function callGlobal(name: string, args: readonly ArgumentValue[], rt: Runtime): Promise<Value> {
  if (rt.types.defines(name)) return construct(name, args, rt);
  return (
    builtInCall(globals(name, rt), null, args, rt) ?? trap(`${signatureText(name, args)} cannot be called here`)
  )();
}

export async function callName(
  name: string,
  args: readonly ArgumentValue[],
  scope: LexicalScope,
  rt: Runtime,
): Promise<Value> {
  const call =
    first(scope.locals, (each) => callIn(each, name, args, rt)) ??
    first(receivers(scope), (each) => method(each, name, args, rt, storeSelf(scope))) ??
    callIn(rt.file, name, args, rt);
  if (call) return call();
  if (name !== "Self") return callGlobal(name, args, rt);
  return callValue(await readName(name, scope, rt), args, rt);
}

export const callValue = (callee: Value, args: readonly ArgumentValue[], rt: Runtime): Promise<Value> =>
  callee instanceof Metatype ? callGlobal(callee.name, args, rt) : closure(callee)(...valuesOf(args));
