import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { onLoopback } from "../loopback.mjs";
import { APPLY } from "../mutations/proxy.mjs";

const CHART_LABELS = readFileSync(new URL("chart-labels.js", import.meta.url), "utf8");

/** AdminLTE's demo greets with an alert, which would hide the page. */
const NO_ALERTS = "alert=()=>{};";

function scriptFor({ mutation, cutLabel } = {}) {
  const json = (value) => JSON.stringify(value ?? null).replaceAll("<", "\\u003c");
  return `<script>${NO_ALERTS}${CHART_LABELS}${APPLY}cutLabel=${json(cutLabel)};applyWhenReady(${json(mutation ? [mutation] : [])})</script>`;
}

/** Stands before an app on loopback, signed in with `cookie`, and gives each page in `defects` its own. */
export async function plantingProxy({ origin, cookie = "" }) {
  const proxy = { defects: new Map() };
  const server = createServer(async (request, response) => {
    try {
      const reply = await fetch(origin + request.url, { redirect: "manual", headers: { cookie } });
      const headers = [...reply.headers].filter(([name]) => /^(content-type|location)$/.test(name));
      let body = Buffer.from(await reply.arrayBuffer());
      if (reply.headers.get("content-type")?.includes("html"))
        body = body
          .toString()
          .replaceAll(new URL(origin).host, request.headers.host)
          .replace("</head>", () => `${scriptFor(proxy.defects.get(request.url))}</head>`);
      response.writeHead(reply.status, Object.fromEntries(headers)).end(body);
    } catch {
      response.writeHead(502).end();
    }
  });
  return Object.assign(proxy, await onLoopback(server));
}
