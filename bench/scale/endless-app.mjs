import { createServer } from "node:http";

/** A name of letters alone, since the scout takes pages that differ in a number for one page. */
const nameOf = (number) =>
  [...String(number)].map((digit) => "ba de fi go hu ka le mi no pu".split(" ")[digit]).join("");
const numberOf = (name) => Number((name.match(/../g) ?? []).map((part) => "bdfghklmnp".indexOf(part[0])).join(""));

function pageOf(number) {
  const name = nameOf(number);
  const links = [1, 2, 3, 4].map((child) => nameOf(4 * number + child));
  const rows = Array.from({ length: 12 }, (_, row) => `<tr><td>Item ${nameOf(number + row)}<td>${row * 7} in stock`);
  return `<!doctype html><title>Shelf ${name}</title>
    <style>body{font:16px sans-serif;margin:32px} a,summary{display:inline-block;padding:10px} td{padding:4px 12px}</style>
    <nav><a href="/">Home</a></nav><main><h1>Shelf ${name}</h1>
    <p>Value: ${number % 50 === 3 ? "NaN" : number}</p>
    ${links.map((link) => `<a href="/${link}/shelf">Shelf ${link}</a>`).join(" ")}
    <details><summary>About ${name}</summary>It was stocked last week.</details><table>${rows.join("")}</table></main>`;
}

/** A tree of pages without end, so that nearly every step of a walk of any length comes to a new screen. */
export async function serveEndlessApp() {
  const server = createServer((request, response) => {
    response.writeHead(200, { "content-type": "text/html" });
    response.end(pageOf(numberOf(request.url.split("/")[1])));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}
