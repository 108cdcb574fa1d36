import type { ElementRecord } from "../core/outcome.js";
import { oneLine } from "../core/text.js";
import { nodeLabel } from "../snapshot/node-text.js";

/** Such as `button "Save"`. With no words to go by, a control is told by its own class or id, or those of what it is in. */
export function controlLabel(element: ElementRecord, limit = 50): string {
  const label = nodeLabel(element, limit);
  if (element.name || element.text) return label;
  const steps = element.selector.replace(/:nth-[\w-]+\(\d+\)/g, "").split(/\s*>+\s*/);
  const telling = steps.findLast((step) => /[.#[]/.test(step));
  return telling ? `${label}${telling === steps.at(-1) ? "" : " in"} ${oneLine(telling, limit)}` : label;
}
