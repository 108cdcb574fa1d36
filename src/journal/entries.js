export function entriesOf(entries, type) {
    return entries.filter((entry) => entry.type === type);
}
