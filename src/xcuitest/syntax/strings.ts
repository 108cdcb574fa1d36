import { CompileError, type Expr } from "./ast.js";
import { all, child, refuse, type SyntaxNode, type SyntaxReader } from "./node.js";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", 0: "\0", '"': '"', "'": "'", "\\": "\\" };
/** Stands for an interpolation while the text around it is worked on. Swift allows none in a source file. */
const HOLE = "\0";

function unescaped(text: string, hashes: string, line: number): string {
  const escapes = new RegExp(String.raw`\\${hashes}(?:u\{([\da-fA-F]{1,8})\}|[ \t]*\n|(.))`, "gsu");
  return text.replace(escapes, (whole, hex?: string, letter?: string) => {
    const code = Number.parseInt(hex ?? "", 16);
    const meant =
      code <= 0x10ffff ? String.fromCodePoint(code) : letter === undefined && !hex ? "" : ESCAPES[letter ?? ""];
    if (meant === undefined) throw new CompileError(line, `\`${whole}\` is no escape in a Swift string`);
    return meant;
  });
}

/** The closing quotes of a multi-line string say how far its lines are indented. */
function dedented(text: string): string {
  const lines = text.split("\n").slice(1);
  const indent = lines.pop() ?? "";
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line.trimStart())).join("\n");
}

/** Read from the source text, since the grammar's pieces leave some of it out. */
export function stringLiteral(node: SyntaxNode, reader: SyntaxReader): Expr {
  const hashes = /^#*/.exec(node.text)?.[0] ?? "";
  const holes = hashes
    ? all(node, "raw_str_interpolation").flatMap((each) => child(each, "interpolated_expression") ?? [])
    : all(node, "interpolated_expression");
  const fence = hashes.length + (node.text.startsWith(`${hashes}"""`) && node.text.includes("\n") ? 3 : 1);
  const inner = node.text.slice(fence, -fence);
  const backslashes = new RegExp(String.raw`\\${hashes}(?:(\(\s*)|.)`, "gs");
  let [text, from, used] = ["", 0, 0];
  for (let found = backslashes.exec(inner); found; found = backslashes.exec(inner)) {
    if (!found[1]) continue;
    const source = holes[used++]?.text ?? HOLE;
    const end = inner.startsWith(source, backslashes.lastIndex) && backslashes.lastIndex + source.length;
    const close = end && /^\s*\)/.exec(inner.slice(end));
    if (!end || !close) refuse(node, "this form of interpolation");
    text += inner.slice(from, found.index) + HOLE;
    from = backslashes.lastIndex = end + close[0].length;
  }
  text += inner.slice(from);
  const pieces = (fence - hashes.length === 3 ? dedented(text) : text).split(HOLE);
  const parts = pieces.flatMap((piece, index) => {
    const hole = holes[index];
    return [unescaped(piece, hashes, node.line), ...(hole ? [reader.expression(hole.children, hole)] : [])];
  });
  return { is: "string", parts, line: node.line };
}
