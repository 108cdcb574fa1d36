import { BrowserError } from "../../web/browsing.js";
import type { Bidi } from "./bidi.js";
import { type Cookie, elementExpression, type FrameAddress, type Protocol } from "./protocol.js";

interface Evaluated {
  result?: { value?: unknown; sharedId?: string };
  exceptionDetails?: { text: string };
}

type BidiCookie = Omit<Cookie, "value"> & { value: { type: string; value: string } };

const contextOf = ({ tab, frames }: FrameAddress): string => frames.at(-1) ?? tab;
const partitionOf = (context: string) => ({ type: "context", context });

export async function allCookies(bidi: Bidi, tab: string): Promise<Cookie[]> {
  const { cookies } = await bidi.send<{ cookies: BidiCookie[] }>("storage.getCookies", { partition: partitionOf(tab) });
  return cookies.map(({ name, value: { type, value }, domain, path, httpOnly, secure, sameSite, expiry }) => {
    const text = type === "base64" ? Buffer.from(value, "base64").toString() : value;
    // A cookie that names no policy reads back as `none`, which a browser takes only with `secure`.
    return {
      name,
      value: text,
      domain,
      path,
      httpOnly,
      secure,
      expiry,
      ...((secure || sameSite !== "none") && { sameSite }),
    };
  });
}

export function bidiProtocol(bidi: Bidi): Protocol {
  async function run(place: FrameAddress, expression: string) {
    const asked = { expression, target: { context: contextOf(place) }, awaitPromise: true };
    const { result, exceptionDetails } = await bidi.send<Evaluated>("script.evaluate", asked);
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result;
  }
  const tell = (command: string, context: string, more?: object) =>
    bidi.send(`browsingContext.${command}`, { context, ...more });

  return {
    evaluate: async (place, expression) => (await run(place, expression))?.value,
    async frameIn(place, handle) {
      const found = await run(place, `${elementExpression(handle)}?.contentWindow`);
      return (found?.value as { context?: string } | undefined)?.context;
    },
    async setFiles(place, handle, files) {
      const sharedId = (await run(place, elementExpression(handle)))?.sharedId;
      if (!sharedId) throw new BrowserError("The file field is gone.");
      return bidi.send("input.setFiles", { context: contextOf(place), element: { sharedId }, files });
    },
    input: (context, actions) => bidi.send("input.performActions", { context, actions }),
    release: (context) => bidi.send("input.releaseActions", { context }),
    navigate: (tab, url) => tell("navigate", tab, { url, wait: "interactive" }),
    reload: (tab) => tell("reload", tab, { wait: "interactive" }),
    travel: (tab, delta) => tell("traverseHistory", tab, { delta }),
    answer: (tab, accept, userText) => tell("handleUserPrompt", tab, { accept, userText }),
    async picture(tab, { box, onPage, viewport }) {
      const inView =
        box.x >= 0 && box.y >= 0 && box.x + box.width <= viewport.width && box.y + box.height <= viewport.height;
      const area = { origin: inView ? "viewport" : "document", clip: { type: "box", ...(inView ? box : onPage) } };
      const { data } = (await tell("captureScreenshot", tab, area)) as { data: string };
      return Buffer.from(data, "base64");
    },
    resize: (tab, viewport, devicePixelRatio) => tell("setViewport", tab, { viewport, devicePixelRatio }),
    activate: (tab) => tell("activate", tab),
    close: (tab) => tell("close", tab),
    async cookies(tab, url) {
      const { hostname, pathname } = new URL(url);
      const reaches = ({ domain = "", path = "/" }: Cookie) =>
        (domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : hostname === domain) && pathname.startsWith(path);
      return (await allCookies(bidi, tab)).filter(reaches);
    },
    setCookie(tab, url, { value, domain = new URL(url).hostname, ...rest }) {
      const cookie = { ...rest, domain, value: { type: "string", value } };
      return bidi.send("storage.setCookie", { cookie, partition: partitionOf(tab) });
    },
    deleteCookie: (tab, { name, domain, path }) =>
      bidi.send("storage.deleteCookies", { filter: { name, domain, path }, partition: partitionOf(tab) }),
  };
}
