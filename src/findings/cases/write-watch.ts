import type { RequestRules } from "../../core/requests.js";

const READS = /^(GET|HEAD|OPTIONS)$/;

/** Notes whether a case writes to a server, where a fresh start does not undo it. With `hold`, no write gets there. */
export class WriteWatch {
  wrote = false;
  readonly rules: RequestRules;

  constructor(readonly hold: boolean) {
    const held = hold ? "change" : undefined;
    this.rules = {
      everyResource: false,
      messages: { local: held, remote: hold },
      onMessage: () => {
        this.wrote = true;
      },
      judge: ({ method }) => {
        if (READS.test(method)) return undefined;
        this.wrote = true;
        return held;
      },
    };
  }
}
