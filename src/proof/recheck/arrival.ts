// A check that sees nothing proves a fix only on the screen where the defect was. This tells whether it is that screen.
import { pagePattern } from "../../checks/keys.js";
import type { Finding, Kind } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import { count, quote } from "../../core/text.js";
import { nodesOfScreen, wording } from "../../screen/identity.js";

export interface Arrival {
  /** The screen on which the run saw the defect, and the one that the replay ended on. */
  stored: Observation;
  now: Observation;
  /** Whether the element at fault still shows. Undefined for a finding with no element. */
  elementShows?: boolean;
  /** A step that had no effect in the replay. */
  idleStep?: string;
}

/** The share of its texts that a screen must have kept. */
const KEPT = 0.6;
/** So many texts may have gone along with an element that was taken out. */
const MAY_GO = 1;
/** With these the screen is wrong as a whole, so the mended one need not be like it. */
const WHOLE_SCREEN = new Set<Kind>(["blank-screen", "stuck-loading", "failed-request", "page-error", "crash"]);

function textsOf(observation: Observation): Set<string> {
  const texts = nodesOfScreen(observation, true).map((node) => wording(node.name));
  return new Set(texts.filter((text) => /\p{L}/u.test(text)));
}

/** A build under another path, such as a preview, has the same pages below it. */
function isSamePage({ stored, now }: Arrival): boolean {
  if (!stored.url || !now.url) return false;
  const [old, fresh] = [pagePattern(stored.url), pagePattern(now.url)];
  return old === fresh || (old !== "/" && fresh.endsWith(old));
}

/** Why this is not the screen of the finding, or undefined if it is. */
export function whyNotThere(finding: Pick<Finding, "kind" | "elements">, arrival: Arrival): string | undefined {
  const { stored, now, elementShows, idleStep } = arrival;
  const [old, fresh] = [textsOf(stored), textsOf(now)];
  const own = finding.elements.flatMap(({ name, text }) => [wording(name), wording(text)]).filter(Boolean);
  const isOwn = (text: string): boolean => own.some((part) => part.includes(text) || text.includes(part));
  const gone = [...old].filter((text) => !fresh.has(text) && !isOwn(text));
  if (WHOLE_SCREEN.has(finding.kind) && !idleStep && fresh.size > 0 && isSamePage(arrival)) return undefined;
  const sample = gone.slice(0, 2).map((text) => quote(text, 40));
  const lacking = `${count(gone.length, "text")} of that screen ${gone.length === 1 ? "is" : "are"} missing, such as ${sample.join(" and ")}`;
  if (gone.length > old.size * (1 - KEPT))
    return `the steps lead to another screen, ${quote(now.title, 60)}: ${lacking}`;
  if (old.size === 0 && stored.url && !isSamePage(arrival)) return `the steps lead to ${quote(now.url ?? now.title)}`;
  if (idleStep && (gone.length > 0 || elementShows === false)) return `${idleStep} had no effect`;
  if (elementShows === false && gone.length > MAY_GO) return `its element does not show, and ${lacking}`;
  return undefined;
}
