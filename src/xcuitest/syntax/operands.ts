// Expressions that hold no operator at their top: literals, names, closures, and the arguments of a call.
import type { Argument, Expr, Parameter } from "./ast.js";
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
import { stringLiteral } from "./strings.js";

const OPERATOR = /^([-+*/%<>]|[<>=!]=|&&|\|\|)$/;

export const closureOf = (value: Expr): Expr => ({
  is: "closure",
  line: value.line,
  callable: { body: [{ is: "expression", value, line: value.line }] },
});

function closure(node: SyntaxNode, reader: SyntaxReader): Expr {
  const head = child(node, "lambda_function_type");
  const parameters = all(child(head, "lambda_function_type_parameters"), "lambda_parameter").map(
    (each): Parameter => ({
      name: identifier(all(each, "simple_identifier").at(-1)),
      type: typeText(between(each.children, ":")),
    }),
  );
  const captured = all(child(node, "capture_list"), "capture_list_item").find((each) => child(each, "="));
  if (captured) refuse(captured, "a capture with a value");
  const body = reader.block(all(node, "statements"));
  return { is: "closure", line: node.line, callable: { parameters: head && parameters, body } };
}

function argument(nodes: readonly SyntaxNode[], near: SyntaxNode, reader: SyntaxReader): Argument {
  const label = nodes[1]?.kind === ":" ? identifier(nodes[0]) : undefined;
  const rest = label ? nodes.slice(2) : nodes;
  const [only] = rest;
  if (rest.length > 1 || !only || !OPERATOR.test(only.text)) return { label, value: reader.expression(rest, near) };
  const side = (name: string): Expr => ({ is: "name", name, line: only.line });
  const applied: Expr = { is: "binary", op: only.text, left: side("$0"), right: side("$1"), line: only.line };
  return { label, value: closureOf(applied) };
}

/** What stands in the brackets of a call or subscript, then its trailing closures. */
export function argumentsOf(suffix: SyntaxNode, reader: SyntaxReader): Argument[] {
  const listed = all(child(suffix, "value_arguments"), "value_argument");
  const trailing = suffix.children.flatMap((node, index): Argument[] => {
    if (node.kind !== "lambda_literal") return [];
    const label = suffix.children[index - 1]?.kind === ":" ? identifier(suffix.children[index - 2]) : undefined;
    return [{ label, value: closure(node, reader), trailing: !label }];
  });
  return [...listed.map((node) => argument(node.children, node, reader)), ...trailing];
}

export function operand(node: SyntaxNode, reader: SyntaxReader): Expr {
  const { line, text } = node;
  const items = (): SyntaxNode[][] => split(node.children.slice(1, -1), ",");
  switch (node.kind) {
    case "simple_identifier":
    case "self_expression":
    case "super_expression":
      return { is: "name", name: identifier(node), line };
    case "user_type":
      return { is: "name", name: identifier(all(node, "type_identifier").at(-1)), line };
    case "array_type":
      return { is: "array", items: [], line };
    case "dictionary_type":
      return { is: "dictionary", entries: [], line };
    case "nil":
      return { is: "literal", value: null, line };
    case "boolean_literal":
      return { is: "literal", value: text === "true", line };
    case "integer_literal":
    case "hex_literal":
    case "oct_literal":
    case "bin_literal":
      return { is: "literal", value: BigInt(text.replaceAll("_", "")), line };
    case "real_literal":
      return text.includes("x") ? refuse(node) : { is: "literal", value: Number(text.replaceAll("_", "")), line };
    case "line_string_literal":
    case "multi_line_string_literal":
    case "raw_string_literal":
      return stringLiteral(node, reader);
    case "special_literal":
      if (text === "#line") return { is: "line", line };
      return text.startsWith("#file") ? { is: "string", parts: [""], line } : refuse(node);
    case "array_literal":
      return { is: "array", items: items().map((item) => reader.expression(item, node)), line };
    case "dictionary_literal": {
      const pairs = items().map((item) => split(item, ":").map((side) => reader.expression(side, node)));
      const entries = pairs.flatMap(([key, value]): [Expr, Expr][] => (key && value ? [[key, value]] : []));
      return { is: "dictionary", entries, line };
    }
    case "tuple_expression": {
      const parts = items().map((item) => argument(item, node, reader));
      return parts.length === 1 && parts[0] ? parts[0].value : { is: "tuple", items: parts, line };
    }
    // The grammar takes `!(a)` for a call of `!`, and `![a]` for a subscript.
    case "call_suffix": {
      const values = argumentsOf(node, reader).map((each) => each.value);
      if (text.startsWith("[")) return { is: "array", items: values, line };
      return values.length === 1 && values[0] ? values[0] : refuse(node);
    }
    case "lambda_literal":
      return closure(node, reader);
    case "regex_literal":
      return refuse(node, "a regex literal");
    default:
      return refuse(node);
  }
}
