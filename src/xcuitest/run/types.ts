// The types that a script declares, with what its extensions add.
import type { Func, Parameter, Stmt, TypeDeclaration, Variable } from "../syntax/ast.js";
import type { ParameterSpec } from "./signature.js";

/** What Apple's types inherit from, as far as members go. */
const BUILT_IN: Record<string, string[]> = {
  XCUIApplication: ["XCUIElement"],
  XCUIElement: ["XCUIElementTypeQueryProvider"],
  XCUIElementQuery: ["XCUIElementTypeQueryProvider"],
  String: ["Collection"],
  Array: ["Collection"],
  Range: ["Collection"],
  Dictionary: ["Collection"],
  Collection: ["Sequence"],
  Int: ["Numeric"],
  Double: ["Numeric"],
};

export const paramsOf = (parameters: readonly Parameter[] = []): ParameterSpec[] =>
  parameters.map(({ label, fallback, variadic }) => ({ label, variadic, optional: fallback !== undefined }));

/** Nested types go by their own name alone. */
export class DeclaredTypes {
  readonly declared = new Map<string, TypeDeclaration>();

  constructor(program: readonly Stmt[]) {
    this.collect(program);
  }

  private collect(statements: readonly Stmt[]): void {
    for (const each of statements) {
      if (each.is === "func") this.collect(each.callable.body);
      if (each.is !== "type") continue;
      const known = this.declared.get(each.name);
      this.declared.set(each.name, {
        ...each,
        kind: known && each.kind === "extension" ? known.kind : each.kind,
        parents: [...(known?.parents ?? []), ...each.parents],
        cases: [...(known?.cases ?? []), ...each.cases],
        members: [...(known?.members ?? []), ...each.members],
      });
      this.collect(each.members);
    }
  }

  /** Whether the script declares this type, and does not only extend it. */
  defines(name: string): boolean {
    return (this.declared.get(name)?.kind ?? "extension") !== "extension";
  }

  /** The type, then all that it inherits from. An enum's raw type is not among them. */
  hierarchy(name: string): string[] {
    const found = new Set([name]);
    for (const each of found) {
      const own = this.declared.get(each);
      const parents = own?.parents.filter((parent) => own.kind !== "enum" || !Object.hasOwn(BUILT_IN, parent)) ?? [];
      for (const parent of [...parents, ...(Object.hasOwn(BUILT_IN, each) ? (BUILT_IN[each] ?? []) : [])])
        found.add(parent);
    }
    return [...found];
  }

  functions(type: string): (Func & { line: number })[] {
    return this.declared.get(type)?.members.filter((each) => each.is === "func") ?? [];
  }

  variables(type: string): Variable[] {
    return this.declared.get(type)?.members.filter((each) => each.is === "variable") ?? [];
  }

  /** The properties that each instance stores, inherited ones first. */
  stored(type: string): Variable[] {
    const all = this.hierarchy(type)
      .reverse()
      .flatMap((each) => this.variables(each));
    return all.filter((each) => !each.static && !each.getter);
  }

  /** The parameters of the initialiser that Swift gives a struct. */
  memberwise(type: string): (ParameterSpec & { variable: Variable })[] {
    const open = this.declared.get(type)?.kind === "struct" ? this.stored(type) : [];
    return open
      .filter((each) => each.mutable || !each.value)
      .map((each) => ({
        label: String(each.pattern),
        optional: !!each.value || each.type?.endsWith("?"),
        variable: each,
      }));
  }

  enumsWith(name: string): TypeDeclaration[] {
    return [...this.declared.values()].filter((type) => type.cases.some((each) => each.name === name));
  }
}
