import { z } from "zod";
export const RELAY_PATH = "/relay";
/** The keys of an input that name something to write. The server writes it in a scratch folder, and sends it back. */
export const OUTPUT_KEYS = ["out", "capture"];
export const relayRequest = z.strictObject({
    version: z.string(),
    command: z.string(),
    input: z.record(z.string(), z.unknown()),
    /** The client's value of each `{{NAME}}` that it has. */
    variables: z.record(z.string(), z.string()),
    /** Journeys by the key of the input that names them. */
    journeys: z.partialRecord(z.enum(["journey", "setup"]), z.unknown()),
});
