// The grammar's nodes, copied out of the native parser once.
import { oneLine } from "../../core/text.js";
import { CompileError, type Expr, type Stmt } from "./ast.js";

export interface SyntaxNode {
  kind: string;
  text: string;
  line: number;
  /** Without comments. */
  children: SyntaxNode[];
  /** No space stands between it and its sibling before. */
  attached: boolean;
}

/** Expressions hold statements and statements hold expressions, so each is given the other. */
export interface SyntaxReader {
  expression(nodes: readonly SyntaxNode[], near: SyntaxNode): Expr;
  block(nodes: readonly SyntaxNode[]): Stmt[];
}

export const child = (node: SyntaxNode | undefined, kind: string): SyntaxNode | undefined =>
  node?.children.find((each) => each.kind === kind);

export const all = (node: SyntaxNode | undefined, kind: string): SyntaxNode[] =>
  node?.children.filter((each) => each.kind === kind) ?? [];

export const identifier = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? "";

/** The runs of nodes between separators. */
export function split(nodes: readonly SyntaxNode[], separator: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.kind === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

/** The nodes after the first of one kind, up to the next of another. */
export function between(nodes: readonly SyntaxNode[], from: string, to?: string): SyntaxNode[] {
  const start = nodes.findIndex((node) => node.kind === from);
  const rest = start < 0 ? [] : nodes.slice(start + 1);
  const end = rest.findIndex((node) => node.kind === to);
  return end < 0 ? rest : rest.slice(0, end);
}

export const typeText = (nodes: readonly SyntaxNode[]): string | undefined =>
  nodes
    .filter((node) => !/modifiers$/.test(node.kind))
    .map((node) => node.text.replace(/\s/g, ""))
    .join("") || undefined;

export function refuse(node: SyntaxNode, what = `\`${oneLine(node.text.split("\n", 1)[0] ?? "", 40)}\``): never {
  throw new CompileError(node.line, `${what} is not supported`);
}
