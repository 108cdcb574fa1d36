export const EXIT = { ok: 0, error: 1, findings: 2, notDone: 3, notFound: 4, appGone: 5, usage: 64 } as const;

/** A fault that the user can mend. The message is one line: the cause, then the next step. */
export class ProofwalkError extends Error {
  override readonly name = "ProofwalkError";

  constructor(
    message: string,
    readonly exit: number = EXIT.error,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const usageError = (message: string): ProofwalkError => new ProofwalkError(message, EXIT.usage);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
