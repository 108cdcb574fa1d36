// Goes through a whole script before its first action, and refuses every name and call that could not be run.
import { LIBRARY } from "../library/index.js";
import { Stop } from "../run/stops.js";
import { slotsOf, Types } from "../run/types.js";
import {
  type Argument,
  type Condition,
  type Expr,
  namesIn,
  type Pattern,
  plainText,
  Refusal,
  type Routine,
  type Stmt,
} from "../syntax/ast.js";
import { parsePredicate } from "../xcui/predicate-format.js";
import { type Meaning, objection, Vocabulary } from "./vocabulary.js";

export interface Checked {
  refusals: Refusal[];
  /** The variables that the script reads by name, and the line of each one that it has no fallback for. */
  variables: Map<string, number | undefined>;
  /** The first bundle id that it names. */
  bundle?: string;
}

interface Place {
  names: [string, Meaning][];
  /** The type whose members need no `self.` here. */
  owner?: string;
}

const VALUE: Meaning = { own: true };
const bound = (pattern: Pattern | undefined, settable = true): Place["names"] =>
  namesIn(pattern ?? []).map((name) => [name, { ...VALUE, settable }]);
const within = (place: Place, names: Place["names"]): Place => ({ ...place, names: [...place.names, ...names] });

/** The expressions directly inside any part of the tree. */
function partsOf(holder: object): Expr[] {
  return Object.values(holder).flatMap((part: unknown) => {
    if (typeof part !== "object" || part === null) return [];
    return "is" in part ? [part as Expr] : partsOf(part);
  });
}

/** As far as its form shows. `map` on an optional string would otherwise go through its characters. */
const isOptional = (expr: Expr): boolean =>
  expr.is === "chain" ||
  expr.is === "try?" ||
  (expr.is === "cast" && expr.op === "as?") ||
  (expr.is === "member" && /^(first|last|placeholderValue)$/.test(expr.name));

class Checker {
  readonly found: Checked = { refusals: [], variables: new Map() };
  private readonly words: Vocabulary;
  private readonly tupleLabels = new Set<string>();

  constructor(program: readonly Stmt[]) {
    this.words = new Vocabulary(new Types(program));
    JSON.stringify(program, (_, part) => {
      if (part?.is === "tuple") for (const { label } of part.items) this.tupleLabels.add(label);
      return typeof part === "bigint" ? null : part;
    });
  }

  private refuse(line: number, why: string | undefined): undefined {
    if (why) this.found.refusals.push(new Refusal(line, why));
  }

  private meanings(expr: Expr, place: Place): Meaning[] {
    const { words } = this;
    if (expr.is === "member") {
      const { base, name } = expr;
      const isApples = base.is === "name" && !words.types.declared.has(base.name) && words.type(base.name).length > 0;
      if (name === "init" || (base.is === "name" && base.name === "super" && /^(setUp|tearDown)/.test(name)))
        return [VALUE];
      return [
        ...words.members(name, isApples ? [`${base.name}.Type`] : undefined),
        ...words.type(name),
        ...(this.tupleLabels.has(name) ? [VALUE] : []),
      ];
    }
    if (expr.is !== "name" || /^(_|self|Self|super|\$\d+)$/.test(expr.name)) return [{ ...VALUE, settable: true }];
    const lineage = place.owner ? words.types.lineage(place.owner) : [];
    const local = place.names.filter(([name]) => name === expr.name).map(([, meaning]) => meaning);
    return [...local, ...words.members(expr.name, ["", ...lineage]), ...words.type(expr.name)];
  }

  private use(expr: Expr, place: Place, args?: Argument[], sets?: boolean): undefined {
    if (expr.is !== "name" && expr.is !== "member") return this.expr(expr, place);
    const before = this.found.refusals.length;
    if (expr.is === "member") this.expr(expr.base, place);
    // What follows an unknown name is unknown too, which need not be said.
    if (this.found.refusals.length > before) return;
    if (expr.is === "member" && /^(map|flatMap)$/.test(expr.name) && isOptional(expr.base)) {
      return this.refuse(expr.line, `\`${expr.name}\` on an optional is not supported; use \`if let\``);
    }
    const meanings = this.meanings(expr, place);
    const unknown =
      meanings.length === 0 && expr.is === "name" && `\`${expr.name}\` is neither declared in this file nor supported`;
    this.refuse(expr.line, unknown || objection(expr.name, meanings, args, sets));
  }

  /** What a call's literal arguments already show. */
  private literals(
    name: string,
    [first, ...rest]: Argument[],
    line: number,
    place: Place,
    guarded: boolean,
  ): undefined {
    const text = plainText(first?.value);
    if (text === undefined) return;
    if (name === "XCUIApplication" && !text.startsWith("com.apple.springboard")) this.found.bundle ??= text;
    if (name === "env" || name === "environment") {
      const lineage = this.words.types.lineage(place.owner ?? "");
      const isOwn =
        place.names.some(([each]) => each === name) || this.words.members(name, lineage.filter(Boolean)).length > 0;
      const needed = name === "env" && !isOwn && !guarded && rest.length === 0;
      this.found.variables.set(text, this.found.variables.get(text) ?? (needed ? line : undefined));
    }
    if (name !== "NSPredicate") return;
    try {
      // Arguments are not known yet, and `label` can stand wherever one does.
      parsePredicate(text, Array(rest[0]?.label ? text.length : rest.length).fill("label"));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.refuse(line, error.message);
    }
  }

  /** `guarded` says that a nil here is dealt with. */
  private expr(expr: Expr, place: Place, guarded = false): undefined {
    if (expr.is === "name" || expr.is === "member") return this.use(expr, place);
    if (expr.is === "closure") return this.routine(expr.routine, place);
    if (expr.is === "case")
      return this.refuse(expr.line, this.words.isCase(expr.name) ? undefined : `\`.${expr.name}\` is not supported`);
    if (expr.is === "assign") {
      this.use(expr.target, place, undefined, true);
      return this.expr(expr.value, place);
    }
    if (expr.is !== "call" && expr.is !== "index") {
      const asks =
        expr.is === "binary" && (expr.op === "??" || (expr.right.is === "literal" && expr.right.value === null));
      for (const [at, part] of partsOf(expr).entries()) this.expr(part, place, asks && (at === 0 || guarded));
      return;
    }
    const subject = expr.is === "call" ? expr.callee : expr.base;
    this.use(subject, place, expr.is === "call" ? expr.args : undefined);
    if (subject.is === "name" || subject.is === "member")
      this.literals(subject.name, expr.args, expr.line, place, guarded || subject.is === "member");
    for (const arg of expr.args) this.expr(arg.value, place);
  }

  private routine({ parameters = [], body }: Routine, place: Place): undefined {
    for (const { fallback } of parameters) if (fallback) this.expr(fallback, place);
    this.block(
      body,
      within(
        place,
        parameters.flatMap(({ name }) => bound(name, false)),
      ),
    );
  }

  private conditions(conditions: readonly Condition[], outer: Place): Place {
    return conditions.reduce((place, { binds, value }) => {
      this.expr(value, place, binds !== undefined);
      return within(place, bound(binds));
    }, outer);
  }

  private statement(each: Stmt, place: Place): undefined {
    switch (each.is) {
      case "variable":
        if (each.getter) this.routine(each.getter, place);
        return each.value && this.expr(each.value, place);
      case "func":
        return this.routine(each.routine, place);
      case "type": {
        const { declared } = this.words.types;
        const parent = each.kind === "class" ? each.parents[0] : each.kind === "extension" ? each.name : undefined;
        const isKnown = (name: string) =>
          /^(NSObject|Error|Sequence)$/.test(name) ||
          (declared.get(name)?.kind ?? "extension") !== "extension" ||
          LIBRARY.some(({ type }) => type === name);
        if (parent && !isKnown(parent))
          this.refuse(each.line, `\`${parent}\` is neither declared in this file nor supported`);
        for (const member of each.members) this.statement(member, { ...place, owner: each.name });
        return;
      }
      case "if":
        this.block(each.body, this.conditions(each.conditions, place));
        return this.block(each.otherwise, place);
      case "guard":
        this.conditions(each.conditions, place);
        return this.block(each.otherwise, place);
      case "while":
        return this.block(each.body, this.conditions(each.conditions, place));
      case "for": {
        const inner = within(place, bound(each.pattern));
        this.expr(each.sequence, place);
        if (each.where) this.expr(each.where, inner);
        return this.block(each.body, inner);
      }
      case "defer":
        return this.block(each.body, place);
      case "switch":
      case "do":
        if (each.is === "do") this.block(each.body, place);
        else this.expr(each.subject, place);
        for (const { matches, where, body } of each.is === "do" ? each.catches : each.cases) {
          const inner = within(place, bound(matches.filter((match) => typeof match === "string")));
          for (const part of partsOf([matches, where])) this.expr(part, inner);
          this.block(body, inner);
        }
        return;
      default:
        for (const part of partsOf(each)) this.expr(part, place);
    }
  }

  block(body: readonly Stmt[], outer: Place): undefined {
    const declared = body.flatMap((each): Place["names"] => {
      if (each.is === "func") return [[each.name, { slots: slotsOf(each.routine.parameters), own: true }]];
      if (each.is === "guard") return each.conditions.flatMap(({ binds }) => bound(binds));
      return each.is === "variable" ? bound(each.pattern, each.mutable || !each.value) : [];
    });
    for (const each of body) this.statement(each, within(outer, declared));
  }
}

export function check(program: readonly Stmt[]): Checked {
  const checker = new Checker(program);
  checker.block(program, { names: [] });
  return checker.found;
}
