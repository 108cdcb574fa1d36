import type { Secrets } from "../../core/secrets.js";
import { literalExcept, namesIn } from "../../core/template.js";
import { Misstep } from "./misstep.js";

/** The user's words, and the only variables that a model may type: those that the words name. */
export class Mission {
  readonly text: string;
  readonly secrets: string[];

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

  /** Text to be typed, with each secret written as the mission writes it. Other braces must be `shown` by the app. */
  typeable(text: string, shown: readonly string[] = []): string {
    const written = text.replace(
      /\{\{(\w+)\}\}/g,
      (whole, name: string) => this.secrets.find((each) => namesIn(each)[0] === name) ?? whole,
    );
    const allowed = namesIn(this.secrets.join(" "));
    const other = namesIn(written).find((name) => !allowed.includes(name) && !shown.includes(name));
    if (other === undefined) return literalExcept(written, new Set(allowed));
    const offer = allowed.length > 0 ? `It names only ${this.secrets.join(", ")}.` : "It names none.";
    throw new Misstep(`{{${other}}} is not a secret that the mission names, so it cannot be typed. ${offer}`);
  }

  /** Whether the model thought of this text by itself, so that it is nobody's password. */
  isMadeUp(text: string): boolean {
    return namesIn(text).length === 0 && !this.text.includes(text);
  }
}
