// The queries that the page's own code answers, whichever way the browser is reached.
import { EXIT, ProofwalkError, usageError } from "../../src/core/errors.js";
import { quote } from "../../src/core/text.js";
import { documentOf } from "./protocol.js";
/** `documents` gives the page and its frames as they are now, and none where the page cannot answer. */
export function pageQueries(documents, link) {
    /** A frame may go away at any time, and then has nothing to add. */
    async function fromEach(ask) {
        const asked = (await documents()).map((each) => (each.owner ? ask(each).catch(() => []) : ask(each)));
        return (await Promise.all(asked)).flat();
    }
    return {
        select: (ask) => fromEach(async (document) => {
            const nodes = await document.call("core", "select", ask);
            if (!nodes)
                throw usageError(`${quote(ask.selector)} is not a valid ${ask.by} selector. Check its syntax.`);
            return nodes.map((node) => document.place(node));
        }),
        async hit(point) {
            const all = await documents();
            const chain = [];
            for (let document = all[0]; document;) {
                const here = document;
                const nodes = await here.call("core", "hit", here.fromPage(point));
                chain.unshift(...nodes.map((node) => here.place(node)));
                document = all.find(({ owner }) => owner && owner.place.handle === nodes[0]?.handle);
            }
            return chain;
        },
        async selectors({ handles }) {
            const pairs = await fromEach(async (document) => {
                const own = handles.filter((handle) => documentOf(handle) === document.id);
                const found = own.length > 0 ? await document.call("core", "selectors", own) : [];
                return own.map((handle, index) => [handle, found[index]]);
            });
            const selectors = new Map(pairs);
            return handles.map((handle) => selectors.get(handle) ?? "");
        },
        textBoxes: ({ texts }) => fromEach(async (each) => (await each.call("core", "textBoxes", texts)).map((box) => each.toPage(box))),
        secureValues: () => fromEach((document) => document.call("core", "secureValues")),
        source: async () => (await (await documents())[0]?.call("core", "source")) ?? "",
        async inspect({ handle }) {
            const document = (await documents()).find(({ id }) => id === documentOf(handle));
            const found = await document?.call("core", "inspect", handle);
            if (!document || !found)
                throw new ProofwalkError("That element is gone. Take a new snapshot.", EXIT.notFound);
            const parent = found.parent && { ...found.parent, box: document.toPage(found.parent.box) };
            const [rules = []] = (await link.styleRules?.(handle)) ?? [];
            return { ...found, box: document.toPage(found.box), parent, rules };
        },
    };
}
