const LEVELS = { error: "error", assert: "error", warning: "warn", debug: "debug" };
function textOf({ type, subtype, value, description, preview }) {
    if (type === "object" && preview && (!subtype || subtype === "array")) {
        const parts = preview.properties.map((each) => (subtype ? each.value : `${each.name}: ${each.value}`));
        return subtype ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
    }
    return description ?? String(value);
}
/** Fills `%s` and its kin as a console does. */
function format([first, ...rest]) {
    if (!first)
        return "";
    const filled = textOf(first).replace(/%[sdifoOc]/g, (mark) => {
        const next = first.type === "string" ? rest.shift() : undefined;
        return next ? (mark === "%c" ? "" : textOf(next)) : mark;
    });
    return [filled, ...rest.map(textOf)].join(" ");
}
const placeOf = (at) => at?.url ? `${at.url}:${at.lineNumber + 1}` : undefined;
/** Records console lines and uncaught errors. */
export function recordConsole(session, log) {
    session.on("Runtime.consoleAPICalled", ({ type, args, stackTrace }) => {
        if (type === "endGroup" || type === "clear")
            return;
        log.add({
            type: "log",
            level: LEVELS[type] ?? "info",
            text: format(args),
            source: placeOf(stackTrace?.callFrames[0]),
        });
    });
    session.on("Runtime.exceptionThrown", ({ exceptionDetails: details }) => {
        const text = details.exception ? textOf(details.exception) : details.text;
        const [message = text] = text.split(/\n\s+at /);
        const source = placeOf(details.stackTrace?.callFrames.find(({ url }) => url) ?? details);
        log.add({ type: "page-error", message, source, stack: message === text ? undefined : text });
    });
}
