import { z } from "zod";
import type { Reply } from "../../commands/command.js";
import type { ProgressOptions } from "../../commands/context.js";
import type { SerializedError } from "../../host/protocol.js";

export const RELAY_PATH = "/relay";

/** The keys of an input that name something to write. The server writes it in a scratch folder, and sends it back. */
export const OUTPUT_KEYS = ["out", "capture"] as const;

export const relayRequest = z.strictObject({
  version: z.string(),
  command: z.string(),
  input: z.record(z.string(), z.unknown()),
  /** The client's value of each `{{NAME}}` that it has. */
  variables: z.record(z.string(), z.string()),
  /** Journeys by the key of the input that names them. */
  journeys: z.partialRecord(z.enum(["journey", "setup"]), z.unknown()),
});
export type RelayRequest = z.output<typeof relayRequest>;

/** One line of the response. `places` maps each server folder that the reply names to its path among the sent files. */
export type RelayLine =
  | ({ progress: string } & ProgressOptions)
  | { file: string; base64: string }
  | { reply: Reply; places: [onServer: string, amongFiles: string][] }
  | { fault: SerializedError };
