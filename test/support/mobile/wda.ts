// WebDriverAgent's HTTP server, with its one session at a time.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Phone } from "./phone.js";
import { render } from "./render.js";
import type { Mac } from "./simulator.js";
import { wdaSource } from "./wda-source.js";

const SESSIONLESS =
  /^(GET \/(status|source|screenshot|rotation|alert\/text|wda\/(screen|activeAppInfo))|POST \/(session|rotation|wda\/apps\/launchUnattached))$/;

function refuse(error: string, status = 404): never {
  throw Object.assign(new Error(error), { status });
}

function act(phone: Phone, [{ parameters, actions }]) {
  if (parameters.pointerType !== "touch" || actions[0].type !== "pointerMove") refuse("invalid argument", 400);
  let [at, from, ms] = [undefined, undefined, 0];
  for (const { type, x, y, duration = 0 } of actions) {
    ms += duration;
    if (type === "pointerMove") at = { x, y };
    if (type === "pointerDown") [from, ms] = [at, 0];
    if (type === "pointerUp") phone.stroke(from, at, ms);
  }
}

function routes(mac: Mac, session: { id?: string; bundle?: string; terminates?: boolean }) {
  const { phone } = mac;
  const isPad = phone.hardware.size.width > 700;
  const alert = () => phone.layout.alert ?? refuse("no such alert");
  const field = () =>
    phone.layout.widgets.find(({ id }) => phone.focus && id === phone.focus) ?? refuse("no such element");
  const launch = ({ bundleId }) =>
    bundleId === mac.bundle && phone.installed ? phone.launch() : refuse("unknown error", 500);
  const answer = ({ name }) =>
    phone.answer(alert().buttons.find(({ label }) => label === name)?.label ?? refuse("invalid element state", 400));
  let sessions = 0;
  const end = () => {
    if (session.terminates) phone.terminate();
    Object.assign(session, { id: undefined, terminates: false });
  };
  return {
    "GET /status": () => ({
      ready: true,
      os: { version: "26.1" },
      ios: mac.physical ? {} : { simulatorVersion: "26.1" },
      build: { version: mac.wdaVersion },
      device: isPad ? "ipad" : "iphone",
    }),
    "POST /session"({ capabilities: { alwaysMatch } }) {
      const { bundleId, forceAppLaunch = true, shouldTerminateApp = true } = alwaysMatch;
      end();
      if (bundleId && forceAppLaunch) phone.terminate();
      if (bundleId) launch({ bundleId });
      Object.assign(session, { id: `S${++sessions}`, bundle: bundleId, terminates: bundleId && shouldTerminateApp });
      return { sessionId: session.id, capabilities: {} };
    },
    "DELETE ": end,
    "POST /appium/settings": () => ({}),
    "GET /source": (_body, bound) =>
      bound && !phone.pid ? refuse("invalid element state", 400) : wdaSource(mac, bound),
    "GET /screenshot": async () => (await render(phone, { raw: mac.sideways })).toString("base64"),
    "GET /wda/screen": () => ({
      statusBarSize: { width: phone.size.width, height: phone.layout.insets.top },
      scale: phone.hardware.scale,
    }),
    "GET /wda/activeAppInfo": () => ({
      bundleId: { app: mac.bundle, home: "com.apple.springboard", browser: "com.apple.mobilesafari" }[phone.front],
    }),
    "POST /wda/apps/state": ({ bundleId }) =>
      bundleId !== mac.bundle || !phone.pid ? 1 : phone.front === "app" ? 4 : 3,
    "POST /wda/apps/launchUnattached": launch,
    "POST /wda/apps/terminate": () => phone.terminate(),
    "POST /wda/tap": ({ x, y }) => phone.tap({ x, y }),
    "POST /actions": ({ actions }) => act(phone, actions),
    // It answers OK whether or not a field has the keyboard.
    "POST /wda/keys": ({ value }) => phone.type(value.join("")),
    // On an iPhone it answers OK and does nothing.
    "POST /wda/element/0/keyboardInput": ({ keys }) => void (isPad && mac.told.push(JSON.stringify(keys))),
    "POST /wda/pressButton": ({ name }) =>
      name === "home" ? phone.leaveFor("home") : mac.physical ? void mac.told.push(name) : refuse("unknown error", 500),
    "GET /wda/simulatedLocation": () => mac.location ?? { latitude: null, longitude: null },
    "POST /wda/simulatedLocation": (location) => void Object.assign(mac, { location }),
    "DELETE /wda/simulatedLocation": () => void Object.assign(mac, { location: undefined }),
    "POST /rotation": ({ z }) => phone.rotate(z),
    "GET /element/active": () => ({ ELEMENT: field() && "F" }),
    "GET /element/F/rect": () => field().box,
    "POST /element/F/clear": () => phone.type("\b\x7f".repeat(field().value.length)),
    "GET /rotation": () => ({ x: 0, y: 0, z: phone.turn }),
    "POST /orientation": ({ orientation }) =>
      phone.rotates ? phone.rotate({ PORTRAIT: 0, LANDSCAPE: 270 }[orientation]) : refuse("unknown error", 500),
    "GET /alert/text": () => alert().title.label,
    "GET /wda/alert/buttons": () => alert().buttons.map(({ label }) => label),
    "POST /alert/accept": answer,
    "POST /alert/dismiss": answer,
    "POST /wda/performAccessibilityAudit": () => [
      {
        auditType: "XCUIAccessibilityAuditTypeDynamicType",
        compactDescription: "Dynamic Type font sizes are unsupported",
        detailedDescription: "User will not be able to change the font size of this element",
        elementAttributes: { rect: phone.layout.title.box },
      },
    ],
  };
}

export async function serveWda(mac: Mac, port = 0) {
  const session: { id?: string; bundle?: string } = {};
  const table = routes(mac, session);
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const [, id, path] = /^(?:\/session\/([^/]+))?(.*)$/.exec(request.url);
    const route = `${request.method} ${path}`;
    requests.push(route);
    try {
      if (id && id !== session.id) refuse("invalid session id");
      if (!table[route] || (!id && !SESSIONLESS.test(route))) refuse("unknown command");
      const value = await table[route](JSON.parse((await text(request)) || "{}"), Boolean(id && session.bundle));
      response.end(JSON.stringify({ value: value ?? null, sessionId: session.id }));
    } catch ({ status = 500, message }) {
      response.writeHead(status).end(JSON.stringify({ value: { error: message, message: `${route} failed` } }));
    }
  });
  await new Promise<void>((ready) => server.listen(port, "127.0.0.1", ready));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
