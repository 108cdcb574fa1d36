/** Answers `events` from a log that can only be asked for its recent lines, which overlap from one time to the next. */
export function logBook(recent) {
    const events = [];
    let known = new Set();
    const keyOf = ({ at, text }) => `${at} ${text}`;
    return async ({ from }) => {
        const lines = await recent();
        for (const line of lines)
            if (!known.has(keyOf(line)))
                events.push({ type: "log", ...line });
        if (lines.length > 0)
            known = new Set(lines.map(keyOf));
        return { events: events.slice(from), next: events.length };
    };
}
