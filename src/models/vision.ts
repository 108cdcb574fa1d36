import type { Usage } from "../core/planner.js";
import type { Endpoint } from "./catalog.js";
import type { ModelPicture, Units } from "./picture.js";
import type { ModelTransport } from "./transport.js";

/** An object schema that every provider takes: all fields required, no others allowed, no bounds. */
export type StrictObjectSchema = {
  type: "object";
  properties: Record<string, object>;
  required: string[];
  additionalProperties: false;
};

export function objectSchema(properties: Record<string, object>): StrictObjectSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** A request has one picture, since some local servers accept no more. */
export interface VisionRequest {
  system: string;
  text: string;
  picture: ModelPicture;
  format: { name: string; schema: StrictObjectSchema };
}

/** The units and the order of the four numbers with which a model was trained to give a box. */
export interface BoxStyle {
  units: Units;
  first: "x" | "y";
}

export interface VisionReply {
  text: string;
  usage: Usage;
  raw: unknown;
  /** Why the reply cannot be used although the request succeeded. Asking again may help. */
  flaw?: string;
}

/** A provider's client. `ask` puts one question about one picture, and keeps no history. */
export abstract class VisionModel {
  readonly endpoint: Endpoint;
  abstract readonly boxStyle: BoxStyle;

  constructor(protected readonly transport: ModelTransport) {
    this.endpoint = transport.endpoint;
  }

  abstract ask(question: VisionRequest, signal: AbortSignal): Promise<VisionReply>;
}
