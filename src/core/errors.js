export const EXIT = { ok: 0, error: 1, findings: 2, notDone: 3, notFound: 4, appGone: 5, usage: 64 };
/** A fault that the user can mend. The message is one line: the cause, then the next step. */
export class ProofwalkError extends Error {
    exit;
    name = "ProofwalkError";
    constructor(message, exit = EXIT.error, options) {
        super(message, options);
        this.exit = exit;
    }
}
export const usageError = (message) => new ProofwalkError(message, EXIT.usage);
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
/** The `code` of a system error, such as ENOENT. */
export function codeOf(error) {
    return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
