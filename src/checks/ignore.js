/** A finding with several places is ignored by a selector only if all match, so that one does not hide the rest. */
function matches({ id, kind, selector, url }, finding) {
    const atFault = finding.elements.slice(0, finding.places ?? 1);
    return ((id === undefined || id === finding.id) &&
        (kind === undefined || kind === finding.kind) &&
        (url === undefined || Boolean(finding.url?.includes(url))) &&
        (selector === undefined || (atFault.length > 0 && atFault.every((element) => element.selector.includes(selector)))));
}
export function applyIgnores(findings, ignores) {
    const kept = [];
    const ignored = [];
    for (const finding of findings) {
        const ignore = ignores.find((each) => matches(each, finding));
        if (ignore)
            ignored.push({ ...finding, reason: ignore.reason });
        else
            kept.push(finding);
    }
    return { findings: kept, ignored };
}
