import type { Implementation, LibraryMember } from "../run/runtime.js";

/**
 * The members of one of Apple's types, by signature: `name` is a property, `name=` its setter, and
 * `name(label _ more? rest...)` a function, with `_` for no label. A leading `mutating` marks one that returns
 * `[new value, result]`. Signatures joined by ` | ` share their code. The type of a free function is "".
 */
export function define<Self>(type: string, members: Record<string, Implementation<Self>>): LibraryMember[] {
  return Object.entries(members).flatMap(([signatures, run]) =>
    signatures.split(" | ").map((signature): LibraryMember => {
      const [, mutating, name = "", list] = /^(mutating )?([\w=]+)(?:\((.*)\))?$/.exec(signature) ?? [];
      const params = list
        ?.split(" ")
        .filter(Boolean)
        .map((param) => {
          const label = param.replace(/[?.]/g, "");
          return {
            label: label === "_" ? undefined : label,
            optional: param.endsWith("?"),
            variadic: param.endsWith("..."),
          };
        });
      return { type, name, params, mutating: mutating !== undefined, run };
    }),
  );
}

/** One entry for each name. */
export const entriesFor = <T>(names: readonly string[], entry: (name: string) => [string, T]): Record<string, T> =>
  Object.fromEntries(names.map(entry));
