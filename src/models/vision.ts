import type { Usage } from "../core/planner.js";
import type { Endpoint } from "./catalog.js";
import type { ModelPicture, Units } from "./picture.js";

/** An object schema that every provider takes: all fields required, no others allowed, no bounds. */
export type JsonSchema = {
  type: "object";
  properties: Record<string, object>;
  required: string[];
  additionalProperties: false;
};

export function objectSchema(properties: Record<string, object>): JsonSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** It has one picture, since some local servers take no more. */
export interface Question {
  system: string;
  text: string;
  picture: ModelPicture;
  format: { name: string; schema: JsonSchema };
}

/** How a model is used to giving a box as four numbers. */
export interface BoxStyle {
  units: Units;
  first: "x" | "y";
}

/** A model that answers one question about one picture, and keeps nothing. */
export interface VisionModel {
  readonly endpoint: Endpoint;
  readonly boxStyle: BoxStyle;
  ask(question: Question, signal: AbortSignal): Promise<{ text: string; usage: Usage; raw: unknown }>;
}
