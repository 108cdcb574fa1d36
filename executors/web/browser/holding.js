import { isLoopback } from "../../../src/core/target.js";
/** Whether a GraphQL document holds queries alone. Only the words outside every bracket say what an operation is. */
function readsOnly(document) {
    const bare = document.replace(/"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*/g, " ");
    let depth = 0;
    let outside = "";
    for (const letter of bare) {
        if ("{(".includes(letter))
            depth++;
        else if ("})".includes(letter))
            outside += --depth === 0 && letter === "}" ? "\n" : "";
        else if (depth === 0)
            outside += letter === "\n" ? " " : letter;
    }
    const heads = outside.split("\n");
    const closed = depth === 0 && heads.length > 1 && heads.pop()?.trim() === "";
    return closed && heads.every((head) => /^[\s,]*((query|fragment|subscription)\b.*)?$/s.test(head));
}
/** A persisted query that is sent by its hash alone cannot be told from a mutation, so it counts as a write. */
export function isGraphQlQuery(body) {
    let parsed;
    try {
        parsed = JSON.parse(body);
    }
    catch {
        return /^\s*(query\b|\{\s*\w)/.test(body) && readsOnly(body);
    }
    const operations = [parsed].flat();
    return operations.length > 0 && operations.every((each) => typeof each?.query === "string" && readsOnly(each.query));
}
export function reasonToHold(request, rules) {
    const { method, url, postData, navigates } = request;
    if (!/^(http|ws)s?:/.test(url))
        return undefined;
    if (navigates && rules.origins?.length && !rules.origins.includes(new URL(url).origin))
        return "origin";
    if (rules.offline && !isLoopback(url))
        return "offline";
    const reads = /^(GET|HEAD|OPTIONS)$/.test(method) || (method === "POST" && isGraphQlQuery(postData ?? ""));
    return rules.holdWrites && !reads ? "write" : undefined;
}
