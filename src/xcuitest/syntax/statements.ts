import type { Condition, Expr, Stmt, SwitchCase } from "./ast.js";
import { func, patternOf, typeDeclaration, variables } from "./declarations.js";
import { all, between, child, identifier, refuse, type SyntaxNode, type SyntaxReader, split } from "./node.js";

function conditions(nodes: readonly SyntaxNode[], near: SyntaxNode, reader: SyntaxReader): Condition[] {
  return split(nodes, ",").map((parts): Condition => {
    const [first = near, name = near] = parts;
    if (first.kind === "availability_condition") {
      return { value: { is: "literal", value: !first.text.includes("unavailable"), line: first.line } };
    }
    if (first.kind === "case") refuse(first, "a `case` condition");
    if (first.kind !== "value_binding_pattern") return { value: reader.expression(parts, near) };
    if (name.kind === "(") refuse(first, "binding a tuple in a condition");
    const given = between(parts, "=");
    return { binds: identifier(name), value: reader.expression(given.length > 0 ? given : [name], near) };
  });
}

function matcher(pattern: SyntaxNode, reader: SyntaxReader): Expr | string {
  if (child(pattern, "wildcard_pattern")) return "_";
  const [first, ...rest] = pattern.children;
  if (first?.kind === "value_binding_pattern" && rest.length === 1) return identifier(rest[0]);
  // `Kind.one` is `.one` wherever it can stand.
  if (first?.kind === "user_type" && rest.length === 2) return reader.expression(rest, pattern);
  return reader.expression(pattern.children, pattern);
}

function switchCase(entry: SyntaxNode, reader: SyntaxReader): SwitchCase {
  const patterns = all(entry, "switch_pattern").map((each) => matcher(child(each, "pattern") ?? each, reader));
  const where = between(entry.children, "where_keyword", ":");
  const falls = entry.children.find((each) => each.text === "fallthrough");
  if (falls) refuse(falls);
  return {
    matches: patterns.length > 0 ? patterns : ["_"],
    where: where.length > 0 ? reader.expression(where, entry) : undefined,
    body: reader.block(all(entry, "statements")),
  };
}

function transfer(node: SyntaxNode, reader: SyntaxReader): Stmt {
  const { line } = node;
  const [keyword = node, ...rest] = node.children;
  if (keyword.text === "throw") return { is: "throw", value: reader.expression(rest, node), line };
  if (keyword.text === "return") return { is: "return", value: rest[0] && reader.expression(rest, node), line };
  if (rest.length > 0 || (keyword.text !== "break" && keyword.text !== "continue")) refuse(node);
  return { is: keyword.text, line };
}

function statement(node: SyntaxNode, reader: SyntaxReader): Stmt | Stmt[] {
  const { line, children } = node;
  const body = (): Stmt[] => reader.block(between(children, "{", "}"));
  const tests = (from: string, to?: string): Condition[] => conditions(between(children, from, to), node, reader);
  const where = (holder: SyntaxNode): Expr | undefined => {
    const clause = child(holder, "where_clause");
    return clause && reader.expression(clause.children.slice(1), clause);
  };
  switch (node.kind) {
    case "import_declaration":
    case ";":
      return [];
    case "statements":
      return reader.block(children);
    case "property_declaration":
      return variables(node, reader);
    case "function_declaration":
    case "init_declaration":
      return func(node, reader);
    case "class_declaration":
    case "protocol_declaration":
      return typeDeclaration(node, reader);
    case "control_transfer_statement":
      return transfer(node, reader);
    case "if_statement": {
      const otherwise = reader.block(between(children, "else").filter((each) => !/^[{}]$/.test(each.kind)));
      return { is: "if", conditions: tests("if", "{"), body: body(), otherwise, line };
    }
    case "guard_statement":
      return { is: "guard", conditions: tests("guard", "else"), otherwise: body(), line };
    case "while_statement":
      return { is: "while", conditions: tests("while", "{"), body: body(), bodyFirst: false, line };
    case "repeat_while_statement":
      return { is: "while", conditions: tests("while"), body: body(), bodyFirst: true, line };
    case "for_statement": {
      const source = between(children, "in", "{").filter((each) => each.kind !== "where_clause");
      const pattern = patternOf(child(node, "pattern") ?? node);
      return { is: "for", pattern, sequence: reader.expression(source, node), where: where(node), body: body(), line };
    }
    case "switch_statement": {
      const cases = all(node, "switch_entry").map((entry) => switchCase(entry, reader));
      return { is: "switch", subject: reader.expression(between(children, "switch", "{"), node), cases, line };
    }
    case "do_statement": {
      const catches = all(node, "catch_block").map((each): SwitchCase => {
        const pattern = child(each, "pattern");
        const matches = [pattern ? matcher(pattern, reader) : "error"];
        return { matches, where: where(each), body: reader.block(all(each, "statements")) };
      });
      return { is: "do", body: body(), catches, line };
    }
    case "directive":
      return refuse(node, "conditional compilation (`#if`)");
    case "statement_label":
      return refuse(node, "a labelled statement");
  }
  const value = reader.expression([node], node);
  // The grammar takes `defer { … }` for a call.
  const deferred = value.is === "call" && value.callee.is === "name" && value.callee.name === "defer" && value.args[0];
  if (deferred && deferred.value.is === "closure") return { is: "defer", body: deferred.value.callable.body, line };
  return { is: "expression", value, line };
}

export function block(nodes: readonly SyntaxNode[], reader: SyntaxReader): Stmt[] {
  return nodes.flatMap((node, index): Stmt | Stmt[] => {
    // At the top of a file, `throw` and what it throws are two nodes.
    if (node.kind === "throw_keyword") return [];
    if (nodes[index - 1]?.kind !== "throw_keyword") return statement(node, reader);
    return { is: "throw", value: reader.expression([node], node), line: node.line };
  });
}
