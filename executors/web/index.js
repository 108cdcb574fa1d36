import { fileURLToPath } from "node:url";
import { messageOf, ProofwalkError } from "../../src/core/errors.js";
import { isLoopback } from "../../src/core/target.js";
import { INSTALL_HINT, installedBrowsers } from "./browser/find.js";
import { WebExecutor } from "./executor.js";
import { Visit } from "./visit.js";
const open = async ({ url }, options) => {
    if (options.offline && url.startsWith("http") && !isLoopback(url)) {
        throw new ProofwalkError(`--offline blocks ${url} itself, which is not on this machine. Leave out --offline.`);
    }
    if (!url.startsWith("file:"))
        return new WebExecutor(url, await Visit.open(url, options));
    const site = await (await import("./browser/serve.js")).serveLocal(url);
    return new WebExecutor(/[?#]/.test(url) ? url : fileURLToPath(url), await Visit.open(site.url, options, site));
};
const TRIAL_PAGE = `data:text/html,<button onclick="this.textContent='Pressed'">Press</button>`;
/** Starts the browser, presses a button and takes a picture. */
async function tryBrowser() {
    const executor = await open({ kind: "web", url: TRIAL_PAGE }, { offline: true });
    try {
        const seen = await executor.observe();
        await executor.perform({ verb: "press", target: { handle: seen.nodes[0]?.handle ?? "" } }, { seen, settleMs: 5000 });
        if ((await executor.observe()).nodes[0]?.name !== "Pressed")
            throw new Error("A press did not reach a page.");
        const { unusable } = await executor.capture();
        if (unusable)
            throw new Error(unusable);
        return `${executor.info.environment.browser} takes input and gives pictures`;
    }
    finally {
        await executor.close();
    }
}
async function doctor({ live }) {
    const name = "browser";
    try {
        const [first] = await installedBrowsers();
        if (!first)
            return [{ name, status: "problem", detail: "No browser was found.", remedy: INSTALL_HINT }];
        return [{ name, status: "ok", detail: `${live ? await tryBrowser() : first.name} (${first.path})` }];
    }
    catch (error) {
        return [{ name, status: "problem", detail: messageOf(error), remedy: INSTALL_HINT }];
    }
}
export const platform = {
    open,
    doctor,
    async list() {
        try {
            const browsers = await installedBrowsers();
            const found = browsers.map(({ name, path }) => ({ kind: "browser", name, detail: path }));
            return { found, hints: found.length > 0 ? [] : [`No browser was found. ${INSTALL_HINT}`] };
        }
        catch (error) {
            return { found: [], hints: [messageOf(error)] };
        }
    },
};
