import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { explored } from "../../run/explored.js";
import { serveSite } from "../../support/site.js";

const escaped = (value = "") => value.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
const STYLE = "<style>input,button{font:inherit;padding:8px;margin:6px}label{display:block}</style>";
const ofScenarios = ({ findings, seenOnce }) => [...findings, ...seenOnce].filter(({ assertion }) => assertion);

async function serve(routes) {
  const site = await serveSite(routes);
  onTestFinished(() => site.close());
  return site;
}

test("a sound app that its server renders is tried, and gives no finding", async () => {
  const guests = ["Ada Berg", "Kim Dahl"];
  const page = (form = new URLSearchParams(), error = "") => `<!doctype html><html lang="en"><meta charset="utf-8">
    <title>Guests</title>${STYLE}<main><h1>Guests</h1><ul>${guests.map((name) => `<li>${escaped(name)}`).join("")}</ul>
    <form method="post"><p>${error}</p><label>Name * <input name="name" value="${escaped(form.get("name") ?? "")}"></label>
    <label>Email <input name="email" value="${escaped(form.get("email") ?? "")}"></label><button>Add guest</button></form></main>`;
  const site = await serve({
    async "/"(request, response) {
      const form = new URLSearchParams(await text(request));
      const html = (body) => response.writeHead(200, { "content-type": "text/html" }).end(body);
      if (request.method === "GET") return html(page());
      // It answers a refusal with a 200, in a language that the checks do not know.
      if (!form.get("name")?.trim() || !form.get("email")?.includes("@")) return html(page(form, "Tarkista tiedot."));
      if (!guests.includes(form.get("name"))) guests.push(form.get("name"));
      response.writeHead(303, { location: "/" }).end();
    },
  });
  const { report, read } = await explored(site.url, "--no-confirm");
  expect(ofScenarios(report)).toEqual([]);
  expect(read("journal.jsonl")).toMatch(
    /"type":"scenario".*an address with no @.*"value":"proofwalk\d+\.example\.com"/,
  );
});

test("a save that is failed for the page does not reach the server, and its false success is confirmed", async () => {
  const saves = [];
  const site = await serve({
    "/": `${STYLE}<h1>Board</h1><form><label>Title <input value="Spring"></label><button>Save</button></form><p role="status"></p>
      <script>document.forms[0].onsubmit = async (event) => {
        event.preventDefault();
        await fetch("/board", { method: "PUT", body: event.target[0].value }).catch(() => {});
        document.querySelector("p").textContent = "The board was saved.";
      }</script>`,
    "/board": (request, response) => response.end(String(saves.push(request.method))),
  });
  const { report } = await explored(site.url);
  expect(ofScenarios(report)).toMatchObject([{ kind: "silent-failure", confirmation: "confirmed" }]);
  expect(saves).toEqual([]);
});
