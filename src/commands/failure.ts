// On the quick path to a session, so it imports nothing heavy.
import { EXIT, messageOf, type ProofwalkError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import type { Reply } from "./command.js";

/** An error as the reply that `--json` prints. */
export function failure(error: unknown): Reply<{ error: string }> {
  const text = oneLine(messageOf(error), 2000);
  // By name, since the thin client is bundled with a copy of the class.
  const known = error instanceof Error && error.name === "ProofwalkError";
  return { exit: known ? (error as ProofwalkError).exit : EXIT.error, text, data: { error: text } };
}
