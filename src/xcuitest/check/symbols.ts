// What a name or a call may mean in one script. Types are not inferred, so a member of any type will do.
import { FIELDS, KNOWN_CASES, LIBRARY } from "../library/index.js";
import { type Labelled, matchArguments, type ParameterSpec, signatureText } from "../run/signature.js";
import { type DeclaredTypes, paramsOf } from "../run/types.js";

const OVERLOADS_LISTED = 3;

/** One definition of a name. Without `params` it is a value, which may be a closure if it is the script's own. */
export interface Definition {
  params?: ParameterSpec[];
  own?: boolean;
  settable?: boolean;
}

export class SymbolTable {
  constructor(readonly types: DeclaredTypes) {}

  /** The members of these types by this name; of any type, if none are given. */
  members(name: string, among?: readonly string[]): Definition[] {
    const isAmong = (type: string): boolean => (among ? among.includes(type) : type !== "");
    const own = [...this.types.declared.values()].filter((type) => isAmong(type.name) || isAmong(`${type.name}.Type`));
    return [
      ...own.flatMap(({ name: type, cases }): Definition[] => [
        ...this.types
          .functions(type)
          .filter((each) => each.name === name)
          .map((each) => ({ params: paramsOf(each.callable.parameters), own: true })),
        ...this.types
          .variables(type)
          .filter((each) => each.pattern === name)
          .map((each) => ({ own: true, settable: !each.getter && (each.mutable || !each.value) })),
        ...(cases.some((each) => each.name === name) || (cases.length > 0 && /^(rawValue|allCases)$/.test(name))
          ? [{}]
          : []),
      ]),
      ...LIBRARY.filter((each) => isAmong(each.type) && each.name === name).map(({ params }) => ({ params })),
      ...LIBRARY.filter((each) => isAmong(each.type) && each.name === `${name}=`).map(() => ({
        settable: true,
        params: [{ label: "=" }],
      })),
      ...(!among && (FIELDS.includes(name) || /^\d+$/.test(name)) ? [{}] : []),
    ];
  }

  /** A type's name, as a value and as its initialisers. */
  type(name: string): Definition[] {
    if (!this.types.defines(name)) return LIBRARY.some((each) => each.type === `${name}.Type`) ? [{}] : [];
    const made = this.types.declared.get(name)?.kind === "enum" ? [{ label: "rawValue" }] : this.types.memberwise(name);
    return [{}, { params: made }, ...this.members("init", this.types.hierarchy(name))];
  }

  isCase(name: string): boolean {
    return KNOWN_CASES.has(name) || this.types.enumsWith(name).length > 0;
  }
}

/** Why none of these definitions allows this use, if none does. `args` are those of a call. */
export function usageProblem(
  name: string,
  definitions: readonly Definition[],
  args?: readonly Labelled[],
  sets?: boolean,
) {
  if (sets) return definitions.some((each) => each.settable) ? undefined : `\`${name}\` cannot be set`;
  if (!args) return definitions.some((each) => each.own || !each.params) ? undefined : `\`${name}\` is not supported`;
  if (definitions.some(({ params, own }) => (params ? matchArguments(params, args) : own))) return undefined;
  const others = new Set(
    definitions.flatMap(({ params, settable }) => (params && !settable ? `\`${signatureText(name, params)}\`` : [])),
  );
  return `\`${signatureText(name, args)}\` is not supported${others.size > 0 ? `, only ${[...others].slice(0, OVERLOADS_LISTED).join(" or ")}` : ""}`;
}
