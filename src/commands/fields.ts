import type { z } from "zod";
import type { Command } from "./command.js";
import { stepFlags } from "./steps/perform.js";
import { openFlags, targetFlags } from "./target/flags.js";

/** One key of a command's input, as the command line and the reference see it. */
export interface InputField {
  key: string;
  /** Without its dashes. */
  flag: string;
  type: "string" | "number" | "boolean";
  repeats: boolean;
  required: boolean;
  positional: boolean;
  /** Set for a flag that many commands have, which help explains once. */
  shared?: "target" | "step";
  /** The name of its value in help. */
  value: string;
  /** Set for a flag whose value may be left out, which then gives true. */
  optionalValue: boolean;
  description: string;
}

const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const { target: _target, ...otherTargetFlags } = targetFlags;

export const SHARED_FLAGS = { target: { ...otherTargetFlags, ...openFlags }, step: stepFlags };

const SHARED = new Map<unknown, InputField["shared"]>(
  (["target", "step"] as const).flatMap((kind) => Object.values(SHARED_FLAGS[kind]).map((schema) => [schema, kind])),
);

/** A schema and those that it wraps, outermost first. */
function layers(schema: z.ZodType): z.ZodType[] {
  const def = schema.def as { innerType?: z.ZodType; element?: z.ZodType; in?: z.ZodType; out?: z.ZodType };
  const inner = def.innerType ?? def.element ?? (def.in?.type === "transform" ? def.out : def.in);
  return inner ? [schema, ...layers(inner)] : [schema];
}

export function fieldOf(key: string, schema: z.ZodType, positional = false): InputField {
  const all = layers(schema);
  const base = all.at(-1) ?? schema;
  const meta: Record<string, string | undefined> = Object.assign({}, ...all.map((layer) => layer.meta()).reverse());
  const unset = schema.safeParse(undefined);
  const type = base.type === "number" || base.type === "boolean" ? base.type : "string";
  const choices = base.type === "enum" ? (base as z.ZodEnum).options.join("|") : undefined;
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
    optionalValue: Boolean(meta.optionalValue),
    description: meta.description ?? "",
  };
}

const known = new WeakMap<Command, InputField[]>();

/** Positionals first, in their order. */
export function fieldsOf(command: Command): InputField[] {
  const positionals = command.positionals ?? [];
  const shape: Record<string, z.ZodType> = command.input.shape;
  const fields =
    known.get(command) ??
    [...new Set([...positionals, ...Object.keys(shape)])].flatMap((key) =>
      shape[key] ? fieldOf(key, shape[key], positionals.includes(key)) : [],
    );
  known.set(command, fields);
  return fields;
}

export const flagText = ({ flag, type, value, optionalValue }: InputField): string =>
  type === "boolean" ? `--${flag}` : `--${flag} ${optionalValue ? `[${value}]` : value}`;

export function argumentText({ key, value, type, repeats }: InputField): string {
  const plain = value.includes("|") || type !== "string" ? value : kebab(key).toUpperCase();
  return `${plain}${repeats ? "..." : ""}`;
}

export function usageOf(command: Command): string {
  const fields = fieldsOf(command);
  const positionals = fields
    .filter((field) => field.positional)
    .map((field) => (field.required ? argumentText(field) : `[${argumentText(field)}]`));
  const needed = fields.filter((field) => field.required && !field.positional).map(flagText);
  return ["proofwalk", command.name, ...positionals, ...needed].join(" ");
}
