import { fileURLToPath } from "node:url";
import { messageOf, ProofwalkError } from "../../src/core/errors.js";
import type { Diagnosis, OpenExecutor, Platform } from "../../src/core/executor.js";
import { isLoopback, type OpenOptions, type TargetOf } from "../../src/core/target.js";
import { CdpApp } from "./app.js";
import { INSTALL_HINT, installedBrowsers } from "./browser/find.js";
import { readStorageState } from "./browser/storage.js";
import { addressesAsked, signInHost, tokensInState, whyNoLogin } from "./browser/storage-check.js";
import { WebExecutor } from "./executor.js";
import { TRIAL_PAGE, tryBrowser } from "./trial.js";

async function openPage(url: string, options: OpenOptions): Promise<WebExecutor> {
  if (options.offline && url.startsWith("http") && !isLoopback(url)) {
    throw new ProofwalkError(`--offline blocks ${url} itself, which is not on this machine. Leave out --offline.`);
  }
  if (!url.startsWith("file:")) return new WebExecutor(url, await CdpApp.open(url, options));
  const site = await (await import("./browser/serve.js")).serveLocal(url);
  return new WebExecutor(/[?#]/.test(url) ? url : fileURLToPath(url), await CdpApp.open(site.url, options, site));
}

const open: OpenExecutor<TargetOf<"web">> = async ({ url }, options) => {
  if (!options.storageState) return openPage(url, options);
  const state = await readStorageState(options.storageState);
  for (const token of tokensInState(state)) options.onToken?.(token);
  const executor = await openPage(url, options);
  const target = executor.info.startUrl ?? url;
  const { events = [] } = (await executor.queries.events?.({ from: 0 })) ?? {};
  const others = [...(options.allowedOrigins ?? []), ...addressesAsked(target, events)];
  const why =
    whyNoLogin(state, target, others) && whyNoLogin(state, target, [...others, ...(await signInHost(target))]);
  if (!why) return executor;
  await executor.close();
  throw new ProofwalkError(`The saved login in ${options.storageState} (--storage-state) ${why}`);
};

async function doctor({ live }: { live: boolean }): Promise<Diagnosis[]> {
  const name = "browser";
  try {
    const [first] = await installedBrowsers();
    if (!first) return [{ name, status: "problem", detail: "No browser was found.", remedy: INSTALL_HINT }];
    return [
      {
        name,
        status: "ok",
        detail: `${live ? await tryBrowser(await open({ kind: "web", url: TRIAL_PAGE }, { offline: true })) : first.name} (${first.path})`,
      },
    ];
  } catch (error) {
    return [{ name, status: "problem", detail: messageOf(error), remedy: INSTALL_HINT }];
  }
}

export const platform: Platform<TargetOf<"web">> = {
  open,
  doctor,
  async list() {
    try {
      const browsers = await installedBrowsers();
      const found = browsers.map(({ name, path }) => ({ kind: "browser" as const, name, detail: path }));
      return { found, hints: found.length > 0 ? [] : [`No browser was found. ${INSTALL_HINT}`] };
    } catch (error) {
      return { found: [], hints: [messageOf(error)] };
    }
  },
};
