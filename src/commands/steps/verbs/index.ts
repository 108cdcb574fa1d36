import { assertionForms } from "../assertion-forms.js";
import { desktopVerbs } from "./desktop.js";
import { deviceVerbs } from "./device.js";
import { inputVerbs } from "./input.js";
import { navigationVerbs } from "./navigation.js";
import { pointerVerbs } from "./pointer.js";
import { surroundingVerbs } from "./surroundings.js";
import { waitVerbs } from "./waits.js";

export const verbs = [
  ...pointerVerbs,
  ...inputVerbs,
  ...navigationVerbs,
  ...surroundingVerbs,
  ...waitVerbs,
  ...deviceVerbs,
  ...desktopVerbs,
] as const;

export const stepForms = [...verbs.flatMap((verb) => verb.steps), ...assertionForms];
