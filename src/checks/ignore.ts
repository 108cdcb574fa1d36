import type { Finding, Kind } from "../core/finding.js";

/** An entry of the config's `ignore`. A finding must match every field that is given. */
export interface Ignore {
  id?: string;
  kind?: Kind;
  /** Part of the selector of the element at fault. */
  selector?: string;
  /** Part of the address of the screen. */
  url?: string;
  reason: string;
}

type Ignorable = Pick<Finding, "id" | "kind" | "elements" | "url" | "formerId"> & {
  places?: number;
  screens?: string[];
};

/** A finding with several places is ignored by a selector only if all match, so that one does not hide the rest. */
function matches({ id, kind, selector, url }: Ignore, finding: Ignorable): boolean {
  const atFault = finding.elements.slice(0, finding.places ?? 1);
  return (
    (id === undefined || id === finding.id) &&
    (kind === undefined || kind === finding.kind) &&
    (url === undefined || Boolean(finding.url?.includes(url))) &&
    (selector === undefined || (atFault.length > 0 && atFault.every((element) => element.selector.includes(selector))))
  );
}

const firstScreen = ({ screens = [] }: Ignorable): number => Math.min(...screens.map((id) => Number(id.slice(1))));

/**
 * A rule with an id of version 0.1.0, as one for a present finding. Where several now share that id, nothing tells
 * which was meant. It is taken for the one that was met first, so that it never hides a second.
 */
function withPresentId(rule: Ignore, findings: readonly Ignorable[]): Ignore {
  const sharers = findings.filter(
    (each) => rule.id && each.formerId === rule.id && matches({ ...rule, id: each.id }, each),
  );
  const top = ({ elements }: Ignorable): number => elements[0]?.box.y ?? 0;
  const left = ({ elements }: Ignorable): number => elements[0]?.box.x ?? 0;
  const [first] = sharers.sort((a, b) => firstScreen(a) - firstScreen(b) || top(a) - top(b) || left(a) - left(b));
  return first ? { ...rule, id: first.id } : rule;
}

export function applyIgnores<F extends Ignorable>(
  findings: readonly F[],
  ignores: readonly Ignore[],
): { findings: F[]; ignored: (F & { reason: string })[] } {
  const kept: F[] = [];
  const ignored: (F & { reason: string })[] = [];
  const rules = [...ignores, ...ignores.map((rule) => withPresentId(rule, findings))];
  for (const finding of findings) {
    const ignore = rules.find((each) => matches(each, finding));
    if (ignore) ignored.push({ ...finding, reason: ignore.reason });
    else kept.push(finding);
  }
  return { findings: kept, ignored };
}
