// The control that a scenario's finding is about. It is often gone when the scenario ends, as a dialog's field is.
import type { Driver } from "../core/driver.js";
import type { ElementRecord } from "../core/outcome.js";
import type { ElementSource } from "../core/source-facts.js";
import { oneLine, quote } from "../core/text.js";

const MOST_CONTROLS = 120;
const NAME_KEPT = 36;
const FIELD = /^(textbox|searchbox|spinbutton|combobox|slider)$/;

type Control = Pick<ElementRecord, "role" | "name">;
type ControlSource = Control & { source: ElementSource | null };

/** What the page knows of each named control that is in use on the present screen. */
export async function readControls(app: Pick<Driver, "latest" | "query">): Promise<ControlSource[]> {
  const controls = (await app.latest()).nodes
    .filter(({ actionable, name, visibility }) => actionable && name && visibility !== "blocked")
    .slice(0, MOST_CONTROLS);
  const selectors = (await app.query("selectors", { handles: controls.map(({ handle }) => handle) })) ?? [];
  const sources = await app.query("sources", { elements: selectors.map((selector) => ({ selector })) });
  return controls.map(({ role, name }, index) => ({ role, name, source: sources?.[index] ?? null }));
}

/** Of the controls that a scenario used, the first field that the summary names, or else the first control. */
export function subjectOf(summary: string, used: readonly Control[]): Control | undefined {
  // A summary cuts a long name short, and may leave out the mark of a required field.
  const placeOf = ({ name }: Control): number =>
    Math.max(...[name, name.replace(/[\s*:]+$/, "")].map((each) => summary.indexOf(quote(each).slice(0, NAME_KEPT))));
  const named = used.filter((each) => each.name && placeOf(each) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
  return named.find(({ role }) => FIELD.test(role)) ?? named[0];
}

export const sourcesOf = (subject: Control, controls: readonly ControlSource[]): (ElementSource | null)[] =>
  controls
    .filter(({ role, name }) => role === subject.role && oneLine(name) === oneLine(subject.name))
    .map(({ source }) => source);
