// What ends a test early. A Swift `catch` catches none of these.
import { EXIT } from "../../core/errors.js";

/** The test cannot go on. Without a message, its failure has been recorded already. */
export class StopTest extends Error {
  constructor(
    message = "",
    readonly exit: number = EXIT.error,
  ) {
    super(message);
  }
}

/** A limit was reached, or the user interrupted. Nothing more runs, not even `defer` or `tearDown`. */
export class AbortTest extends StopTest {}

/** Where Swift would trap, or its compiler would have refused. */
export function trap(message: string): never {
  throw new StopTest(message);
}
