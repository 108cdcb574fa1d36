import { stepFlags } from "./steps/perform.js";
import { openFlags, targetFlags } from "./target/flags.js";
const kebab = (key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const { target: _target, ...otherTargetFlags } = targetFlags;
export const SHARED_FLAGS = { target: { ...otherTargetFlags, ...openFlags }, step: stepFlags };
const SHARED = new Map(["target", "step"].flatMap((kind) => Object.values(SHARED_FLAGS[kind]).map((schema) => [schema, kind])));
/** A schema and those that it wraps, outermost first. */
function layers(schema) {
    const def = schema.def;
    const inner = def.innerType ?? def.element ?? (def.in?.type === "transform" ? def.out : def.in);
    return inner ? [schema, ...layers(inner)] : [schema];
}
export function fieldOf(key, schema, positional = false) {
    const all = layers(schema);
    const base = all.at(-1) ?? schema;
    const meta = Object.assign({}, ...all.map((layer) => layer.meta()).reverse());
    const unset = schema.safeParse(undefined);
    const type = base.type === "number" || base.type === "boolean" ? base.type : "string";
    const choices = base.type === "enum" ? base.options.join("|") : undefined;
    const name = meta.flag ?? kebab(key);
    return {
        key,
        flag: unset.data === true ? `no-${name}` : name,
        type,
        repeats: all.some((layer) => layer.type === "array"),
        required: !unset.success,
        positional,
        shared: positional ? undefined : SHARED.get(schema),
        value: meta.value ?? choices ?? (type === "number" && !positional ? "N" : name.toUpperCase()),
        description: meta.description ?? "",
    };
}
const known = new WeakMap();
/** Positionals first, in their order. */
export function fieldsOf(command) {
    const positionals = command.positionals ?? [];
    const shape = command.input.shape;
    const fields = known.get(command) ??
        [...new Set([...positionals, ...Object.keys(shape)])].flatMap((key) => shape[key] ? fieldOf(key, shape[key], positionals.includes(key)) : []);
    known.set(command, fields);
    return fields;
}
export const flagText = ({ flag, type, value }) => type === "boolean" ? `--${flag}` : `--${flag} ${value}`;
export function argumentText({ key, value, type, repeats }) {
    const plain = value.includes("|") || type !== "string" ? value : kebab(key).toUpperCase();
    return `${plain}${repeats ? "..." : ""}`;
}
export function usageOf(command) {
    const fields = fieldsOf(command);
    const positionals = fields
        .filter((field) => field.positional)
        .map((field) => (field.required ? argumentText(field) : `[${argumentText(field)}]`));
    const needed = fields.filter((field) => field.required && !field.positional).map(flagText);
    return ["proofwalk", command.name, ...positionals, ...needed].join(" ");
}
