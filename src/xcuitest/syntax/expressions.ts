// The grammar groups operators by rules of its own: it reads `!a.b` as `(!a).b`, and `a + b.c()` as `(a + b).c()`.
// So an expression is laid out flat, in the order of the source, and grouped again by Swift's precedence.
import { CompileError, type Expr } from "./ast.js";
import { child, identifier, refuse, type SyntaxNode, type SyntaxReader, typeText } from "./node.js";
import { argumentsOf, closureOf, operand } from "./operands.js";

const GROUPED =
  /^(assignment|bitwise_operation|(additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|open_start_range|open_end_range|infix|prefix|postfix|navigation|call|constructor|ternary|try|await|as|check|directly_assignable)_expression)$/;

/** Swift's binary operators, from the loosest to the tightest. */
const LEVELS = [
  "= += -= *= /= %=",
  "?",
  "||",
  "&&",
  "== != < <= > >= === !== ~=",
  "??",
  "as as? as! is",
  "... ..<",
  "+ -",
  "* / %",
];
const PRECEDENCE = new Map(LEVELS.flatMap((ops, level) => ops.split(" ").map((op) => [op, level] as const)));
const RIGHT_TO_LEFT = new Set(["=", "?", "??"].map((op) => PRECEDENCE.get(op)));
/** These evaluate their first argument themselves, to see whether it throws. */
const DEFERRING = /^XCTAssert(ThrowsError|NoThrow)$/;

const flat = (nodes: readonly SyntaxNode[]): SyntaxNode[] =>
  nodes.flatMap((node) => {
    if (!GROUPED.test(node.kind)) return [node];
    const [first, ...rest] = flat(node.children);
    return first ? [{ ...first, attached: node.attached }, ...rest] : [];
  });

class ExpressionParser {
  private at = 0;

  constructor(
    private readonly tokens: SyntaxNode[],
    private readonly near: SyntaxNode,
    private readonly reader: SyntaxReader,
  ) {}

  parse(): Expr {
    const expr = this.binary(0);
    const left = this.tokens[this.at];
    return left ? refuse(left) : expr;
  }

  private next(): SyntaxNode {
    const token = this.tokens[this.at++];
    if (!token) throw new CompileError(this.near.line, "an expression is missing");
    return token;
  }

  private binary(least: number): Expr {
    let left = this.unary(least);
    for (;;) {
      const token = this.tokens[this.at];
      const level = PRECEDENCE.get(token?.text ?? "");
      if (!token || level === undefined || level < least) return left;
      this.at++;
      left = this.joined(left, token, () => this.binary(RIGHT_TO_LEFT.has(level) ? level : level + 1));
    }
  }

  private joined(left: Expr, { text: op, line }: SyntaxNode, right: () => Expr): Expr {
    if (/^(as|is)/.test(op)) return { is: "cast", op, base: left, type: typeText([this.next()]) ?? "", line };
    if (op.startsWith("..")) {
      return { is: "range", from: left, to: this.tokens[this.at] && right(), closed: op === "...", line };
    }
    if (PRECEDENCE.get(op) === 0) return { is: "assign", op: op.slice(0, -1), target: left, value: right(), line };
    if (op !== "?") return { is: "binary", op, left, right: right(), line };
    const yes = this.binary(1);
    this.next();
    return { is: "ternary", test: left, yes, no: right(), line };
  }

  private unary(least: number): Expr {
    const token = this.next();
    const { text, line } = token;
    if (/^(try!?|await)$/.test(text)) return this.binary(least);
    if (text === "try?") return { is: "try?", base: this.binary(least), line };
    if (/^[-+!]$/.test(text)) return { is: "prefix", op: text, base: this.unary(LEVELS.length), line };
    if (text === "..." || text === "..<")
      return { is: "range", to: this.unary(LEVELS.length), closed: text === "...", line };
    if (text === "&") refuse(token, "an `inout` argument");
    if (text === ".") return this.suffixed({ is: "case", name: identifier(this.next()), line });
    if (token.kind === "key_path_expression") return closureOf(this.suffixed({ is: "name", name: "$0", line }));
    return this.suffixed(operand(token, this.reader));
  }

  private suffixed(start: Expr): Expr {
    let [base, chained] = [start, false];
    for (let token = this.tokens[this.at]; token; token = this.tokens[++this.at]) {
      const { kind, text, line, attached } = token;
      if (kind === "navigation_suffix") {
        const name = identifier(token.children.at(-1));
        if (name !== "self") base = { is: "member", base, name, line };
      } else if (kind === "call_suffix" || kind === "constructor_suffix") base = this.applied(base, token);
      else if (text === "!") base = { is: "force", base, line };
      else if (text === "?" && attached) [base, chained] = [{ is: "maybe", base, line }, true];
      else break;
    }
    return chained ? { is: "chain", base, line: start.line } : base;
  }

  private applied(base: Expr, suffix: SyntaxNode): Expr {
    const { line } = suffix;
    const args = argumentsOf(suffix, this.reader);
    if (child(child(suffix, "value_arguments"), "[")) return { is: "index", base, args, line };
    // The grammar may give a trailing closure a call of its own.
    if (base.is === "call" && !child(suffix, "value_arguments")) return { ...base, args: [...base.args, ...args] };
    if (base.is === "array" && args.length === 0) return { ...base, items: [] };
    if (base.is === "array") return { is: "call", callee: { is: "name", name: "Array", line }, args, line };
    if (base.is === "dictionary" && args.length === 0) return { ...base, entries: [] };
    const [first] = args;
    if (first && base.is === "name" && DEFERRING.test(base.name)) first.value = closureOf(first.value);
    return { is: "call", callee: base, args, line };
  }
}

export const expression = (nodes: readonly SyntaxNode[], near: SyntaxNode, reader: SyntaxReader): Expr =>
  new ExpressionParser(flat(nodes), near, reader).parse();
