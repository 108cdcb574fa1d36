// The three pages. Each has a button that counts its presses, and one that does nothing.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installApp, serveFolder } from "../apps.mjs";

const BUTTONS = `<p><button id="count" onclick="presses.textContent='Pressed '+(window.n=(window.n||0)+1)">Count up</button>
<button id="dead">Do nothing</button> <span id="presses">Pressed 0</span></p>`;

const plain = (title, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><main><h1>${title}</h1>${body}</main>`;

function tablePage(top) {
  const row = (n) =>
    `<tr><td>${n}</td><td><a href="/orders/${n}">Order ${n}</a></td><td>Customer ${n % 97}</td>` +
    `<td>$${(n * 7.31).toFixed(2)}</td><td><button>Edit</button></td></tr>`;
  const rows = Array.from({ length: 5000 }, (_, n) => row(n + 1)).join("");
  const head = ["No.", "Order", "Customer", "Total", "Action"].map((name) => `<th>${name}</th>`).join("");
  return plain("Orders", `${top}<table><tr>${head}</tr>${rows}</table>`);
}

/** Without what it would fetch from other hosts, and without the demo script that greets each load with an alert. */
function adminLtePage(root) {
  return readFileSync(join(root, "pages/tables/simple.html"), "utf8")
    .replace(/<link[^>]*href="https:[^>]*>|<script[^>]*demo\.js"><\/script>/g, "")
    .replace('<section class="content">', (section) => section + BUTTONS);
}

export async function servePages() {
  const root = await installApp("adminlte");
  const fields = ["Name", "Email", "City"].map((name) => `<p><label>${name} <input></label></p>`).join("");
  const pages = { small: plain("Account", BUTTONS + fields), adminlte: adminLtePage(root), table: tablePage(BUTTONS) };
  const { origin, close } = await serveFolder(root);
  const urls = Object.entries(pages).map(([name, html]) => {
    writeFileSync(join(root, `pages/tables/bench-${name}.html`), html);
    return [name, `${origin}/pages/tables/bench-${name}.html`];
  });
  return { urls: Object.fromEntries(urls), close };
}
