// `doctor --live`: proves on the system's calculator that a tree and a picture can be read, and that input arrives.
import { messageOf } from "../../src/core/errors.js";
import { count, quote } from "../../src/core/text.js";
import { poll } from "../shared/poll.js";
/** Each key by its label, or by its identifier on macOS and Windows, which holds in every language. */
const SUM = [
    /^(7|seven|num7Button)$/i,
    /^([×*]|multiply( by|Button)?)$/i,
    /^(6|six|num6Button)$/i,
    /^(=|equals?(Button)?)$/i,
];
const CLEAR = /^(all ?clear|clear|clear display.*|AC|C)$/i;
const ANSWER_MS = 10_000;
const goesBy = (node, label) => node.role === "button" && [node.name, node.id, node.description].some((text) => text && label.test(text));
async function multiply(executor) {
    for (const label of [CLEAR, ...SUM]) {
        const seen = await executor.observe();
        const handle = seen.nodes.find((node) => goesBy(node, label))?.handle;
        if (!handle && label === CLEAR)
            continue;
        if (!handle)
            return `it has no key like ${label.source}`;
        const delivery = await executor.perform({ verb: "press", target: { handle } }, { seen, settleMs: 1000 });
        if (delivery.status !== "delivered" && delivery.status !== "unknown")
            return delivery.detail;
        // A GTK 4 button acts a moment after it is pressed.
        const shown = JSON.stringify(seen.nodes);
        await poll(async () => JSON.stringify((await executor.observe()).nodes) !== shown, {
            timeoutMs: label === CLEAR ? 600 : ANSWER_MS,
            everyMs: 50,
        });
    }
    const answered = async () => (await executor.observe()).nodes.some((node) => /(^|\D)42$/.test(node.value ?? node.name));
    return (await poll(answered, { timeoutMs: ANSWER_MS })) ? undefined : "7 × 6 = was pressed, and 42 did not show";
}
export async function tryCalculator(names, open) {
    const line = (part, problem, detail = "") => problem
        ? {
            name: `Desktop ${part}`,
            status: "problem",
            detail: problem,
            remedy: "See docs/desktop.md, under Troubleshooting.",
        }
        : { name: `Desktop ${part}`, status: "ok", detail };
    for (const name of names) {
        let executor;
        try {
            executor = await open(name);
            const { nodes, title, degenerate, presenceDetail, skipped } = await executor.observe();
            const tree = line("tree", degenerate ? `could not read ${skipped}` : presenceDetail, `${quote(title)} has ${count(nodes.length, "element")}`);
            const input = line("input", await multiply(executor), "7 × 6 = gave 42");
            const { box, scale, unusable } = await executor.capture();
            return [tree, input, line("capture", unusable, `${box.width}x${box.height} at ${Number(scale.toFixed(2))}x`)];
        }
        catch (error) {
            if (!messageOf(error).startsWith("No app called"))
                return [line("live test", messageOf(error))];
        }
        finally {
            await executor?.close();
        }
    }
    return [
        {
            name: "Desktop live test",
            status: "absent",
            detail: "no calculator is installed",
            remedy: `Install ${names[0]}.`,
        },
    ];
}
