import { button, fakeApp } from "./fake-app.js";

export const ORIGIN = "http://127.0.0.1:1";

export const link = (name, to) => ({ role: "link", name, actionable: true, href: ORIGIN + to, to });
/** A button that posts its page's fields. */
export const submit = (name, to) => button(name, undefined, { to, method: "POST" });
/** A button whose request changes nothing on the screen. */
export const caller = (name, to) => button(name, undefined, { to, resource: "fetch" });

/**
 * A website in memory. `serve({ method, path, cookies, state })` gives `{ status, title, items }` or `{ redirect }`, and
 * may change the cookies. A restart and a twin have their own.
 */
export function fakeSite(serve, { start = "/", cookies: saved = {} } = {}) {
  const log = [];
  const queries = { events: async ({ from }) => ({ events: log.slice(from), next: log.length }) };
  const request = (state, { to, method = "GET", resource = "document" }) => {
    const page = serve({ method, path: to, cookies: state.cookies, state });
    if (page.redirect) return request(state, { to: page.redirect, resource });
    const [url, status] = [new URL(to, ORIGIN).href, page.status ?? 200];
    if (resource === "document") {
      Object.assign(state, { page, url, loadsIn: page.loadsIn });
      log.push({ type: "navigation", url, status });
    }
    log.push({ type: "request", method, url, resource, status });
  };
  const loaded = (state) => {
    if (!state.page) request(Object.assign(state, { cookies: { ...saved } }), { to: start });
    return state;
  };
  const render = (state) => {
    const { title = "Site", items } = loaded(state).page;
    const shown = typeof items === "function" ? items(state) : items;
    return { title, items: shown.map((item) => (item.to ? { ...item, press: () => request(state, item) } : item)) };
  };
  const app = fakeApp(render, { verbs: ["restart", "open"], queries, surface: "browser" });
  const { observe, perform, info } = app.executor;
  Object.assign(info, { target: ORIGIN + start, startUrl: ORIGIN + start });
  app.executor.observe = async () => ({ ...(await observe()), url: app.state.url });
  app.executor.perform = async (action) => {
    const from = log.length;
    if (action.verb === "open") request(loaded(app.state), { to: action.url.replace(ORIGIN, "") });
    const delivery = await perform(action);
    const after = { ...delivery.settling.after, url: app.state.url };
    return { ...delivery, events: log.slice(from), settling: { after, ambient: [] } };
  };
  app.executor.fork = async () => fakeSite(serve, { start, cookies: { ...app.state.cookies } }).executor;
  app.asGuest = () => fakeSite(serve, { start });
  return app;
}
