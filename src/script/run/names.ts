// What a bare name means: a local, then a member of `self`, then something of the file's, then something of Apple's.
import { closure } from "./expect.js";
import {
  builtInCall,
  construct,
  lineageOf,
  method,
  overloads,
  property,
  runBuiltIn,
  type Store,
  setter,
  type Thunk,
} from "./members.js";
import { closureOver, invocation, typed } from "./routines.js";
import type { Given, Runtime } from "./runtime.js";
import { Scope } from "./scope.js";
import { spelled } from "./signature.js";
import { trap } from "./stops.js";
import { Closure, Meta, type Value } from "./values.js";

const globals = (name: string, rt: Runtime) => rt.library.filter((each) => each.type === "" && each.name === name);

function first<T, R>(list: readonly T[], find: (each: T) => R | undefined): R | undefined {
  for (const each of list) {
    const found = find(each);
    if (found) return found;
  }
  return undefined;
}

/** `self`, then its type, for the static members. */
function receivers({ receiver }: Scope): Value[] {
  return receiver ? [receiver.self, new Meta(receiver.owner)] : [];
}

const storeSelf =
  ({ receiver }: Scope): Store =>
  async (value) => {
    if (receiver) receiver.self = value;
  };

function readIn(scope: Scope, name: string, rt: Runtime): Thunk | undefined {
  const binding = scope.bindings.get(name);
  if (binding?.getter) return invocation(binding.getter.routine, [], new Scope(binding.getter.scope), rt);
  if (binding) return async () => binding.value;
  const func = scope.functions.find((each) => each.name === name);
  return func && (async () => closureOver(func.routine, scope, rt));
}

export async function readName(name: string, scope: Scope, rt: Runtime): Promise<Value> {
  const self = scope.receiver?.self ?? null;
  if (name === "self") return self;
  if (name === "Self") return new Meta(lineageOf(self, rt)[0] ?? "");
  const read =
    first(scope.locals, (each) => readIn(each, name, rt)) ??
    first(receivers(scope), (each) => property(each, name, rt)) ??
    readIn(rt.file, name, rt);
  if (read) return read();
  const global = globals(name, rt).find((each) => !each.slots);
  if (global) return runBuiltIn(global, null, [], rt);
  return /^[A-Z]/.test(name) ? new Meta(name) : trap(`${name} has no value here`);
}

export async function writeName(name: string, value: Value, scope: Scope, rt: Runtime): Promise<void> {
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

function callIn(scope: Scope, name: string, args: readonly Given[], rt: Runtime): Thunk | undefined {
  const held = scope.bindings.get(name)?.value;
  if (held instanceof Closure) return () => held.call(...args.map((arg) => arg.value));
  return first(overloads(scope.functions, name, args), (each) => invocation(each.routine, args, new Scope(scope), rt));
}

/** `Type(…)`, for one of the script's types or one of Apple's, and any of Apple's functions. */
export function callGlobal(name: string, args: readonly Given[], rt: Runtime): Promise<Value> {
  if ((rt.types.declared.get(name)?.kind ?? "extension") !== "extension") return construct(name, args, rt);
  return (builtInCall(globals(name, rt), null, args, rt) ?? trap(`${spelled(name, args)} cannot be called here`))();
}

export async function callName(name: string, args: readonly Given[], scope: Scope, rt: Runtime): Promise<Value> {
  const call =
    first(scope.locals, (each) => callIn(each, name, args, rt)) ??
    first(receivers(scope), (each) => method(each, name, args, rt, storeSelf(scope))) ??
    callIn(rt.file, name, args, rt);
  if (call) return call();
  if (name !== "Self") return callGlobal(name, args, rt);
  return callValue(await readName(name, scope, rt), args, rt);
}

export const callValue = (callee: Value, args: readonly Given[], rt: Runtime): Promise<Value> =>
  callee instanceof Meta ? callGlobal(callee.name, args, rt) : closure(callee)(...args.map((arg) => arg.value));
