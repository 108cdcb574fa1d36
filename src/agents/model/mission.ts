import type { Secrets } from "../../core/secrets.js";
import { literalExcept, namesIn, variablesIn } from "../../core/template.js";
import { MASK_NAME } from "../../core/tokens.js";
import { InvalidCall } from "./invalid-call.js";

/** The mission's text and the variables that it names, which are the only ones that a model may type. */
export class Mission {
  readonly text: string;
  readonly secrets: string[];
  /** The masks that the model was shown in place of tokens and keys. It may use them as it would have used those. */
  readonly masks = new Set<string>();

  /** Reads the variables now, so that a missing one costs no call, and their values are masked from the first picture. */
  constructor(written: string, secrets: Secrets) {
    const references = [...written.matchAll(/\{\{.*?\}\}/gs)].map(([reference]) => reference);
    // A mission may also speak of template braces, as in "no {{name}} should show".
    const meant = references.filter((each) =>
      namesIn(each).some((name) => name === name.toUpperCase() || secrets.variables(name)),
    );
    for (const reference of meant) secrets.expand(reference);
    this.secrets = [...new Set(meant)];
    this.text = secrets.redact(written.trim());
  }

  noteMasksIn(message: unknown): void {
    for (const name of variablesIn(message)) if (MASK_NAME.test(name)) this.masks.add(name);
  }

  /** Text to be typed, with each secret written as the mission writes it. Other braces must be `shown` by the app. */
  typeable(text: string, shown: readonly string[] = []): string {
    const written = text.replace(
      /\{\{(\w+)\}\}/g,
      (whole, name: string) => this.secrets.find((each) => namesIn(each)[0] === name) ?? whole,
    );
    const allowed = [...namesIn(this.secrets.join(" ")), ...this.masks];
    const other = namesIn(written).find((name) => !allowed.includes(name) && !shown.includes(name));
    if (other === undefined) return literalExcept(written, new Set(allowed));
    const hint = this.secrets.length > 0 ? `It names only ${this.secrets.join(", ")}.` : "It names none.";
    throw new InvalidCall(`{{${other}}} is not a secret that the mission names, so it cannot be typed. ${hint}`);
  }

  /** Whether the model thought of this text by itself, so that it is nobody's password. */
  isMadeUp(text: string): boolean {
    return namesIn(text).length === 0 && !this.text.includes(text);
  }
}
