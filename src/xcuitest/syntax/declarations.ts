import type { Parameter, Pattern, Stmt, TypeDeclaration } from "./ast.js";
import {
  all,
  between,
  child,
  identifier,
  refuse,
  type SyntaxNode,
  type SyntaxReader,
  split,
  typeText,
} from "./node.js";

const has = (node: SyntaxNode, modifier: string): boolean =>
  [...(child(node, "modifiers")?.children ?? []), ...node.children].some((each) => each.text === modifier);
const isStatic = (node: SyntaxNode): boolean => has(node, "static") || has(node, "class");

/** A property wrapper or a macro would change what a declaration means. These attributes do not. */
function refuseAttributes(node: SyntaxNode): void {
  const known = /^@(MainActor|discardableResult|available|objc|objcMembers|nonobjc|inline|inlinable|preconcurrency)\b/;
  const other = all(child(node, "modifiers"), "attribute").find((each) => !known.test(each.text));
  if (other) refuse(other);
}

export function patternOf(node: SyntaxNode): Pattern {
  if (child(node, "(")) return all(node, "pattern").map(patternOf);
  return /^[\p{L}\p{N}_`]+$/u.test(node.text) ? identifier(node) : refuse(node, "this pattern");
}

export function variables(node: SyntaxNode, reader: SyntaxReader): Stmt[] {
  refuseAttributes(node);
  const mutable = child(node, "value_binding_pattern")?.text === "var";
  return split(between(node.children, "value_binding_pattern"), ",").map((parts): Stmt => {
    const part = { ...node, children: parts };
    const computed = child(part, "computed_property");
    const observed = child(part, "willset_didset_block") ?? child(computed, "computed_setter");
    if (observed) refuse(observed, "a setter or property observer");
    const given = between(parts, "=");
    const type = typeText(child(part, "type_annotation")?.children.slice(1) ?? []);
    const body = computed && reader.block(all(child(computed, "computed_getter") ?? computed, "statements"));
    return {
      is: "variable",
      line: node.line,
      pattern: patternOf(parts[0] ?? node),
      mutable,
      type,
      value: given.length > 0 ? reader.expression(given, node) : undefined,
      getter: body && { parameters: [], returns: type, body },
      static: isStatic(node),
      lazy: has(node, "lazy"),
    };
  });
}

function parameter(nodes: SyntaxNode[], near: SyntaxNode, reader: SyntaxReader): Parameter {
  const node = nodes.find((each) => each.kind === "parameter") ?? refuse(near);
  const modifier = child(node, "parameter_modifiers");
  if (modifier && /inout|autoclosure/.test(modifier.text)) refuse(modifier);
  const names = all(node, "simple_identifier").map(identifier);
  const fallback = between(nodes, "=");
  return {
    label: names[0] === "_" ? undefined : names[0],
    name: names.at(-1) ?? "_",
    type: typeText(between(node.children, ":", "...")),
    fallback: fallback.length > 0 ? reader.expression(fallback, node) : undefined,
    variadic: child(node, "...") !== undefined,
  };
}

export function func(node: SyntaxNode, reader: SyntaxReader): Stmt {
  refuseAttributes(node);
  const named = node.kind === "init_declaration" ? child(node, "init") : child(node, "simple_identifier");
  if (!named || child(node, "?")) refuse(node, named ? "a failable initialiser" : "an operator function");
  const callable = {
    parameters: split(between(node.children, "(", ")"), ",").map((each) => parameter(each, node, reader)),
    returns: typeText(between(node.children, "->").slice(0, 1)),
    body: reader.block(all(child(node, "function_body"), "statements")),
  };
  const { line } = named;
  return {
    is: "func",
    line,
    name: identifier(named),
    callable,
    static: isStatic(node),
    mutating: has(node, "mutating"),
  };
}

function enumCases(entry: SyntaxNode, reader: SyntaxReader): TypeDeclaration["cases"] {
  if (child(entry, "enum_type_parameters")) refuse(entry, "a case with associated values");
  return split(between(entry.children, "case"), ",").map(([name, , ...raw]) => ({
    name: identifier(name),
    raw: raw.length > 0 ? reader.expression(raw, entry) : undefined,
  }));
}

export function typeDeclaration(node: SyntaxNode, reader: SyntaxReader): Stmt {
  refuseAttributes(node);
  const at = node.children.findIndex((each) => /^(class|struct|enum|extension|protocol)$/.test(each.kind));
  const [keyword, name] = at < 0 ? refuse(node) : node.children.slice(at);
  const lastName = (each?: SyntaxNode): string => identifier(each).replace(/<.*/s, "").split(".").at(-1) ?? "";
  const body = child(node, "class_body") ?? child(node, "enum_class_body");
  const members = reader.block(body?.children.slice(1, -1).filter((each) => each.kind !== "enum_entry") ?? []);
  return {
    is: "type",
    line: node.line,
    kind: keyword?.kind ?? "",
    name: lastName(name),
    parents: all(node, "inheritance_specifier").map(lastName),
    cases: all(body, "enum_entry").flatMap((entry) => enumCases(entry, reader)),
    members,
  };
}
