import type { Condition, Stmt, StmtOf, SwitchCase } from "../syntax/ast.js";
import { AbortTest, trap } from "./errors.js";
import { bool, items } from "./expect.js";
import { bind, typed } from "./functions.js";
import { matches } from "./operators.js";
import type { Jump, Runtime } from "./runtime.js";
import { LexicalScope } from "./scope.js";
import { Thrown, type Value } from "./values.js";

/** What the conditions bind goes into `scope`. */
async function conditionsHold(conditions: readonly Condition[], scope: LexicalScope, rt: Runtime): Promise<boolean> {
  for (const { binds, value } of conditions) {
    const found = await rt.evaluate(value, scope);
    if (binds === undefined ? !bool(found) : found === null) return false;
    if (binds !== undefined) bind(binds, found, scope);
  }
  return true;
}

async function matchingCase(cases: readonly SwitchCase[], subject: Value, outer: LexicalScope, rt: Runtime) {
  for (const { matches: patterns, where, body } of cases) {
    for (const pattern of patterns) {
      const scope = new LexicalScope(outer);
      if (typeof pattern === "string") bind(pattern, subject, scope);
      else if (!matches(await rt.evaluate(pattern, outer), subject)) continue;
      if (!where || bool(await rt.evaluate(where, scope))) return () => rt.execute(body, scope);
    }
  }
  return undefined;
}

async function runWhile(
  { conditions, body, bodyFirst, line }: StmtOf<"while">,
  outer: LexicalScope,
  rt: Runtime,
): Promise<Jump> {
  for (let skipConditions = bodyFirst; ; skipConditions = false) {
    const scope = new LexicalScope(outer);
    await rt.context.tick(line);
    if (!skipConditions && !(await conditionsHold(conditions, scope, rt))) return undefined;
    const jump = await rt.execute(body, scope);
    if (jump && jump.is !== "continue") return jump.is === "return" ? jump : undefined;
  }
}

async function runFor(
  { pattern, sequence, where, body, line }: StmtOf<"for">,
  outer: LexicalScope,
  rt: Runtime,
): Promise<Jump> {
  for (const item of items(await rt.evaluate(sequence, outer))) {
    const scope = new LexicalScope(outer);
    await rt.context.tick(line);
    bind(pattern, item, scope);
    if (where && !bool(await rt.evaluate(where, scope))) continue;
    const jump = await rt.execute(body, scope);
    if (jump && jump.is !== "continue") return jump.is === "return" ? jump : undefined;
  }
  return undefined;
}

async function perform(statement: Stmt, scope: LexicalScope, rt: Runtime): Promise<Jump> {
  switch (statement.is) {
    case "variable": {
      const { pattern, type, value, getter } = statement;
      if (getter) scope.bindings.set(String(pattern), { value: null, getter: { callable: getter, scope } });
      else bind(pattern, value ? typed(await rt.evaluate(value, scope), type, rt) : null, scope, type);
      return undefined;
    }
    case "expression":
      return void (await rt.evaluate(statement.value, scope));
    case "return":
      return { is: "return", value: statement.value ? await rt.evaluate(statement.value, scope) : null };
    case "throw":
      throw new Thrown(await rt.evaluate(statement.value, scope));
    case "break":
    case "continue":
      return { is: statement.is };
    case "if": {
      const inner = new LexicalScope(scope);
      const holds = await conditionsHold(statement.conditions, inner, rt);
      return holds ? rt.execute(statement.body, inner) : rt.execute(statement.otherwise, new LexicalScope(scope));
    }
    case "guard":
      if (await conditionsHold(statement.conditions, scope, rt)) return undefined;
      return (
        (await rt.execute(statement.otherwise, new LexicalScope(scope))) ??
        trap("the `else` of a guard must leave its scope")
      );
    case "while":
      return runWhile(statement, scope, rt);
    case "for":
      return runFor(statement, scope, rt);
    case "switch": {
      const run = await matchingCase(statement.cases, await rt.evaluate(statement.subject, scope), scope, rt);
      const jump = await (run ?? trap("no case of the switch matches"))();
      return jump?.is === "break" ? undefined : jump;
    }
    case "do":
      return rt.execute(statement.body, new LexicalScope(scope)).catch(async (error) => {
        const run = error instanceof Thrown && (await matchingCase(statement.catches, error.value, scope, rt));
        return run ? run() : Promise.reject(error);
      });
    default:
      return undefined;
  }
}

export async function execute(body: readonly Stmt[], scope: LexicalScope, rt: Runtime): Promise<Jump> {
  const deferred: Stmt[][] = [];
  scope.functions.push(...body.filter((statement) => statement.is === "func"));
  try {
    for (const statement of body) {
      await rt.context.tick(statement.line);
      if (statement.is === "defer") deferred.unshift(statement.body);
      const jump = await perform(statement, scope, rt);
      if (jump) return jump;
    }
    return undefined;
  } catch (error) {
    if (error instanceof AbortTest) deferred.length = 0;
    throw error;
  } finally {
    const { line } = rt.context;
    for (const late of deferred) await rt.execute(late, new LexicalScope(scope));
    rt.context.line = line;
  }
}
