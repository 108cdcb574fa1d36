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

type Ignorable = Pick<Finding, "id" | "kind" | "elements" | "url"> & { places?: number };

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

export function applyIgnores<F extends Ignorable>(
  findings: readonly F[],
  ignores: readonly Ignore[],
): { findings: F[]; ignored: (F & { reason: string })[] } {
  const kept: F[] = [];
  const ignored: (F & { reason: string })[] = [];
  for (const finding of findings) {
    const ignore = ignores.find((each) => matches(each, finding));
    if (ignore) ignored.push({ ...finding, reason: ignore.reason });
    else kept.push(finding);
  }
  return { findings: kept, ignored };
}
