import type { Usage } from "../core/planner.js";
import { type Endpoint, type ModelName, pictureLimits } from "./catalog.js";
import type { ModelPicture, PictureLimits, Units } from "./picture.js";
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

/** A model that can see. `ask` puts one question about one picture, and keeps no history. */
export interface VisionModel {
  readonly endpoint: ModelName;
  readonly limits: PictureLimits;
  readonly boxStyle: BoxStyle;
  ask(question: VisionRequest, signal: AbortSignal): Promise<VisionReply>;
}

/** A model behind a provider's HTTP API. */
export abstract class ApiClient implements VisionModel {
  readonly endpoint: Endpoint;
  readonly limits: PictureLimits;
  abstract readonly boxStyle: BoxStyle;

  constructor(protected readonly transport: ModelTransport) {
    this.endpoint = transport.endpoint;
    this.limits = pictureLimits(this.endpoint);
  }

  abstract ask(question: VisionRequest, signal: AbortSignal): Promise<VisionReply>;
}
