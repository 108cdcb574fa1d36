// Input past each limit. `page` is explored, `file` is saved as "input", and the output or the report must match `says`.
const PAGE = '<!doctype html><title>Big</title><body style="font:16px sans-serif"><h1>Big</h1>';
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const journey = (steps) => JSON.stringify({ target: "page.html", steps });

const page = (html, says, steps = 0) => ({ page: () => PAGE + html(), steps, exit: 0, says });
const file = (args, content, says) => ({ args, file: content, exit: 64, says });

export const CASES = {
  "200,000 elements": page(() => many(100_000, (n) => `<p><b>Row ${n}</b></p>`), /Not read on s1/),
  "a table of 30,000 rows, with a defect in its first screenful": page(
    () => `<table>${many(30_000, (n) => `<tr><td>${n}<td>Customer ${n}<td>Oslo<td>$${n === 3 ? "NaN" : n}`)}</table>`,
    /raw-text: .*NaN/,
  ),
  "a tree 2,000 deep": page(
    () =>
      `<script>for (let at = document.body, n = 0; n < 2000; n++) at = at.appendChild(document.createElement("div"))</script>`,
    /nested more than 400/,
  ),
  "100 frames": page(
    () => many(100, (n) => `<iframe title="Frame ${n}" srcdoc="Frame ${n}"></iframe>`),
    /Not read on s1.*frame/,
  ),
  "5 MB of text in one element": page(() => `<p>${"word ".repeat(1e6)}`, /step_limit/),
  "a page of 50,000 pixels, with a defect at its end": page(
    () => '<div style="height:50000px"></div><p>Total: $NaN',
    /raw-text/,
  ),
  "a page of 5,000,000 pixels": page(() => '<div style="height:5000000px"></div><p>The end', /step_limit/),
  "200,000 console lines": page(
    () =>
      `<button style="padding:12px" onclick="for (let n = 0; n < 2e5; n++) console.log(n); this.textContent = 'Done'">Go</button>`,
    /"verdict": ?"changed"/,
    1,
  ),
  "console lines without end": {
    ...page(
      () => '<button style="padding:12px" onclick="for (let n = 0; ; n++) console.log(n)">Go</button>',
      /stops responding/,
      1,
    ),
    exit: 5,
  },
  "a viewport of 20,000 pixels": {
    args: ["snapshot", "page.html", "--viewport", "20000x800"],
    exit: 64,
    says: /100 to 10000/,
  },
  "a journey of 50 MB": file(["run", "input"], () => journey([`type:${"a".repeat(5e7)}`]), /limit of 5 MB/),
  "a journey of 100,000 steps": file(["run", "input"], () => journey(Array(1e5).fill("key:Tab")), /10,?000/),
  "JSON nested 100,000 deep": file(["run", "input"], () => "[".repeat(1e5), /nested more than 100/),
  "a sitemap of 500,000 pages": file(
    ["explore", "page.html", "--offline", "--sitemap", "input"],
    () => `<urlset>${many(5e5, (n) => `<url><loc>/page-${n}</loc></url>`)}</urlset>`,
    /50,000/,
  ),
  "Swift nested 5,000 deep": file(
    ["script", "input", "--target", "page.html", "--check"],
    () => `let a = ${"(".repeat(5000)}1${")".repeat(5000)}`,
    /nested too deeply/,
  ),
  "an MCP request of 20 MB": { request: () => JSON.stringify("a".repeat(2e7)), exit: 413, says: /limit of 8 MB/ },
};
