// What a name or a call may mean in one script. Types are not inferred, so a member of any type will do.
import { FIELDS, KNOWN_CASES, LIBRARY } from "../library/index.js";
import { fit, type Labelled, type Slot, spelled } from "../run/signature.js";
import { slotsOf, type Types } from "../run/types.js";

/** One meaning of a name. Without `slots` it is a value, which may be a closure if it is the script's own. */
export interface Meaning {
  slots?: Slot[];
  own?: boolean;
  settable?: boolean;
}

export class Vocabulary {
  constructor(readonly types: Types) {}

  /** The members of these types by this name; of any type, if none are given. */
  members(name: string, among?: readonly string[]): Meaning[] {
    const isAmong = (type: string): boolean => (among ? among.includes(type) : type !== "");
    const own = [...this.types.declared.values()].filter((type) => isAmong(type.name) || isAmong(`${type.name}.Type`));
    return [
      ...own.flatMap(({ name: type, cases }): Meaning[] => [
        ...this.types
          .functions(type)
          .filter((each) => each.name === name)
          .map((each) => ({ slots: slotsOf(each.routine.parameters), own: true })),
        ...this.types
          .variables(type)
          .filter((each) => each.pattern === name)
          .map((each) => ({ own: true, settable: !each.getter && (each.mutable || !each.value) })),
        ...(cases.some((each) => each.name === name) || (cases.length > 0 && /^(rawValue|allCases)$/.test(name))
          ? [{}]
          : []),
      ]),
      ...LIBRARY.filter((each) => isAmong(each.type) && each.name === name).map(({ slots }) => ({ slots })),
      ...LIBRARY.filter((each) => isAmong(each.type) && each.name === `${name}=`).map(() => ({
        settable: true,
        slots: [{ label: "=" }],
      })),
      ...(!among && (FIELDS.includes(name) || /^\d+$/.test(name)) ? [{}] : []),
    ];
  }

  /** A type's name, as a value and as its initialisers. */
  type(name: string): Meaning[] {
    const kind = this.types.declared.get(name)?.kind ?? "extension";
    if (kind === "extension") return LIBRARY.some((each) => each.type === `${name}.Type`) ? [{}] : [];
    const made = kind === "enum" ? [{ label: "rawValue" }] : this.types.memberwise(name);
    return [{}, { slots: made }, ...this.members("init", this.types.lineage(name))];
  }

  isCase(name: string): boolean {
    return KNOWN_CASES.has(name) || this.types.enumsWith(name).length > 0;
  }
}

/** Why none of these meanings allows this use, if none does. `args` are those of a call. */
export function objection(name: string, meanings: readonly Meaning[], args?: readonly Labelled[], sets?: boolean) {
  if (sets) return meanings.some((each) => each.settable) ? undefined : `\`${name}\` cannot be set`;
  if (!args) return meanings.some((each) => each.own || !each.slots) ? undefined : `\`${name}\` is not supported`;
  if (meanings.some(({ slots, own }) => (slots ? fit(slots, args) : own))) return undefined;
  const others = new Set(
    meanings.flatMap(({ slots, settable }) => (slots && !settable ? `\`${spelled(name, slots)}\`` : [])),
  );
  return `\`${spelled(name, args)}\` is not supported${others.size > 0 ? `, only ${[...others].slice(0, 3).join(" or ")}` : ""}`;
}
