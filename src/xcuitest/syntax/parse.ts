import type { SgNode } from "@ast-grep/napi";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import { CompileError, type Stmt } from "./ast.js";
import { expression } from "./expressions.js";
import type { SyntaxNode, SyntaxReader } from "./node.js";
import { block } from "./statements.js";

/** The tree is read recursively, and must not overflow the stack. */
const MAX_NESTING = 400;

let grammar: Promise<(source: string) => SgNode> | undefined;

async function loadGrammar(): Promise<(source: string) => SgNode> {
  try {
    const [napi, swift] = await Promise.all([import("@ast-grep/napi"), import("@ast-grep/lang-swift")]);
    napi.registerDynamicLanguage({ swift: swift.default });
    return (source) => napi.parse("swift", source).root();
  } catch (error) {
    throw new ProofwalkError(
      `The Swift grammar could not be loaded (${oneLine(messageOf(error), 120)}). It is an optional dependency: run \`npm install @ast-grep/napi @ast-grep/lang-swift\` beside proofwalk.`,
    );
  }
}

/** A pasted no-break space or control character is an error that cannot be seen. */
const visible = (text: string): string =>
  text.replace(
    /(?![ \t\n])[\p{C}\p{Z}]/gu,
    (each) => `<U+${each.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`,
  );

function copy(source: SgNode, attached: boolean, depth: number): SyntaxNode {
  const [kind, text, line] = [String(source.kind()), source.text(), source.range().start.line + 1];
  if (depth > MAX_NESTING) throw new CompileError(line, "this is nested too deeply");
  const children: SyntaxNode[] = [];
  let end = -1;
  for (const each of source.children()) {
    const range = each.range();
    if (!/comment$|^shebang/.test(String(each.kind()))) children.push(copy(each, range.start.index === end, depth + 1));
    end = range.end.index;
  }
  if (kind === "ERROR") throw new CompileError(line, `this is not valid Swift, near \`${oneLine(visible(text), 40)}\``);
  // The parser makes up a token to get past an error.
  if (depth > 0 && text === "" && !kind.startsWith("raw_str")) throw new CompileError(line, `\`${kind}\` is missing`);
  return { kind, text, line, children, attached };
}

const reader: SyntaxReader = {
  expression: (nodes, near) => expression(nodes, near, reader),
  block: (nodes) => block(nodes, reader),
};

/** Throws a CompileError for a syntax error, and for syntax that cannot be run. */
export async function parseSwift(source: string): Promise<Stmt[]> {
  grammar ??= loadGrammar();
  const root = (await grammar)(`${source.replace(/\r\n?/g, "\n")}\n`);
  return reader.block(copy(root, false, 0).children);
}
