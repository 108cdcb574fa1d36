// A W3C endpoint on loopback that refuses what Appium's base driver refuses.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** `takes` lists the arguments. One that ends in `?` may be left out. */
export type Script = [takes: string, run: (args) => unknown];

export interface Played {
  routes: Record<string, (body) => unknown>;
  scripts?: Record<string, Script>;
  /** Capabilities that the driver adds to those that were asked for. */
  grants?: object;
}

const STANDARD =
  /^(browserName|browserVersion|platformName|acceptInsecureCerts|pageLoadStrategy|proxy|setWindowRect|timeouts|strictFileInteractability|unhandledPromptBehavior|webSocketUrl)$/;

export function refuse(error: string, message = error): never {
  const status = /^(no such|unknown command|invalid session)/.test(error) ? 404 : /^invalid/.test(error) ? 400 : 500;
  throw Object.assign(new Error(message), { error, status });
}

function execute(scripts: Played["scripts"] = {}, { script, args }) {
  const [takes, run] = scripts[script] ?? refuse("unknown method", `Unsupported execute method '${script}'`);
  if (!Array.isArray(args) || args.length > 1) refuse("invalid argument", "Did not get correct format of arguments");
  const [given, names] = [args[0] ?? {}, takes.split(" ").filter(Boolean)];
  // The real one drops an argument that it does not know, which would hide a misspelling.
  const wrong =
    names.find((name) => !name.endsWith("?") && !(name in given)) ??
    Object.keys(given).find((key) => !names.includes(key) && !names.includes(`${key}?`));
  return wrong ? refuse("invalid argument", `${script} has no use for, or lacks, ${wrong}`) : run(given);
}

/** `login` is the `user:password` that it asks for. */
export async function serveDriver({ routes, scripts, grants }: Played, login?: string) {
  const state = { sessions: 0, asked: undefined };
  const table = {
    "POST /session"({ capabilities: { alwaysMatch } }) {
      const bare = Object.keys(alwaysMatch).find((key) => !key.includes(":") && !STANDARD.test(key));
      if (bare) refuse("invalid argument", `All non-standard capabilities should have a vendor prefix: ${bare}`);
      Object.assign(state, { sessions: state.sessions + 1, asked: alwaysMatch });
      const plain = Object.entries(alwaysMatch).map(([key, value]) => [key.replace("appium:", ""), value]);
      return { sessionId: "S", capabilities: { ...Object.fromEntries(plain), ...grants } };
    },
    "DELETE ": () => void state.sessions--,
    "POST /execute/sync": (body) => execute(scripts, body),
    ...routes,
  };
  const server = createServer(async (request, response) => {
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`)
      return response.writeHead(401).end("Authorization required");
    const [, id, path] = /^(?:\/session\/([^/]+))?(.*)$/.exec(request.url);
    try {
      if (id && !state.sessions) refuse("invalid session id");
      const route = table[`${request.method} ${path}`] ?? refuse("unknown command");
      const value = await route(JSON.parse((await text(request)) || "{}"));
      response.end(JSON.stringify({ value: value ?? null }));
    } catch ({ status = 500, error = "unknown error", message }) {
      response.writeHead(status).end(JSON.stringify({ value: { error, message } }));
    }
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    state,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
