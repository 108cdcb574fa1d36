// From the text of a Swift file to a script that is known to be runnable.
import { usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { check, type StaticCheck } from "./check/check.js";
import { DeclaredTypes } from "./run/types.js";
import { CompileError, type Stmt } from "./syntax/ast.js";
import { parseSwift } from "./syntax/parse.js";

const LISTED = 8;

export interface ScriptTest {
  name: string;
  /** Absent for the statements at the top of the file. */
  method?: string;
  /** Absent for a free function. */
  type?: string;
}

export interface Script extends Omit<StaticCheck, "errors"> {
  program: Stmt[];
  /** The source, for quoting a line that failed. */
  lines: string[];
  types: DeclaredTypes;
  tests: ScriptTest[];
}

function testsOf(program: readonly Stmt[], types: DeclaredTypes): ScriptTest[] {
  const testsIn = (body: readonly Stmt[]): string[] =>
    body.flatMap((each) =>
      each.is === "func" && /^test/.test(each.name) && !each.static && !each.callable.parameters?.length
        ? each.name
        : [],
    );
  const methods = [...types.declared.values()]
    .filter(({ name, kind }) => kind === "class" && types.hierarchy(name).includes("XCTestCase"))
    .flatMap(({ name: type }) => {
      const own = new Set(
        types
          .hierarchy(type)
          .reverse()
          .flatMap((each) => testsIn(types.functions(each))),
      );
      return [...own].map((method) => ({ name: `${type}.${method}`, type, method }));
    });
  if (methods.length > 0) return methods;
  if (program.some(({ is }) => is !== "func" && is !== "type" && is !== "variable")) return [{ name: "flow" }];
  return testsIn(program).map((method) => ({ name: method, method }));
}

function compileFailure(label: string, errors: readonly CompileError[]): Error {
  const lines = [...new Set(errors.map(({ line, message }) => `${label}:${line}: ${oneLine(message, 200)}`))];
  const more = lines.length > LISTED ? `; and ${lines.length - LISTED} more` : "";
  return usageError(
    `${lines.slice(0, LISTED).join("; ")}${more}. Nothing was run. See \`proofwalk script --divergences\`.`,
  );
}

/** Throws a usage error with the line of everything that is not supported. `label` names the file. */
export async function loadScript(source: string, label: string): Promise<Script> {
  const program = await parseSwift(source).catch((error) =>
    Promise.reject(error instanceof CompileError ? compileFailure(label, [error]) : error),
  );
  const types = new DeclaredTypes(program);
  const { errors, ...facts } = check(program, types);
  if (errors.length > 0) throw compileFailure(label, errors);
  const tests = testsOf(program, types);
  if (tests.length > 0) return { program, lines: source.split(/\r\n?|\n/), types, tests, ...facts };
  throw usageError(`${label} has nothing to run. Write statements, or an XCTestCase whose methods start with "test".`);
}
