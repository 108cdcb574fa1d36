// On the quick path to a session, so it imports nothing heavy.
import { EXIT, messageOf, ProofwalkError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
/** An error as the reply that `--json` prints. */
export function failure(error) {
    const text = oneLine(messageOf(error), 2000);
    return { exit: error instanceof ProofwalkError ? error.exit : EXIT.error, text, data: { error: text } };
}
