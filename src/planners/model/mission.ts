import { Secrets } from "../../core/secrets.js";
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
      Secrets.namesIn(each).some((name) => name === name.toUpperCase() || secrets.variables(name)),
    );
    for (const reference of meant) secrets.expand(reference);
    this.secrets = [...new Set(meant)];
    this.text = secrets.redact(written.trim());
  }

  /** Text to be typed, with each secret written as the mission writes it. */
  typeable(text: string): string {
    const written = text.replace(
      /\{\{(\w+)\}\}/g,
      (whole, name: string) => this.secrets.find((each) => Secrets.namesIn(each)[0] === name) ?? whole,
    );
    const allowed = Secrets.namesIn(this.secrets.join(" "));
    const other = Secrets.namesIn(written).find((name) => !allowed.includes(name));
    if (other === undefined) return written;
    const offer = allowed.length > 0 ? `It names only ${this.secrets.join(", ")}.` : "It names none.";
    throw new Misstep(`{{${other}}} is not a secret that the mission names, so it cannot be typed. ${offer}`);
  }

  /** Whether the model thought of this text by itself, so that it is nobody's password. */
  isMadeUp(text: string): boolean {
    return Secrets.namesIn(text).length === 0 && !this.text.includes(text);
  }
}
