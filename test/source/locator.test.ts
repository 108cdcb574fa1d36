import { once } from "node:events";
import { createServer } from "node:http";
import { transformSync } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { subjectOf } from "../../src/source/controls.js";
import { SourceLocator } from "../../src/source/locator.js";
import { ProjectFiles } from "../../src/source/project-files.js";
import { project } from "../support/project.js";

const FILES = {
  "src/Button.tsx": "export const Button = (props) => (\n  <button {...props} />\n);\n",
  "src/Cart.tsx": `type Cart = { items?: string[] };

export function Cart({ cart }: { cart: Cart }) {
  const total = () => cart.items.length;
  return (
    <main>
      <Button onClick={() => {}}>Apply coupon</Button>
      <button onClick={total}>{t("total")}</button>
    </main>
  );
}
`,
  "src/Input.tsx": 'const Comp = "input";\n<Comp ref={ref} {...props} />;\n',
  "src/Form.tsx": "<form>\n<Input {...field} />\n</form>;\n",
  "src/Base.vue": '<template>\n  <button class="btn"><slot /></button>\n</template>\n',
  "src/Shop.vue": `<template>
  <Base @click="save">Save</Base>
  <Base>Save all</Base>
  <p class="hint">{{ first }}</p>
  <p class="hint">{{ second }}</p>
</template>
<style scoped>
.hint {
  margin: 0;
  color: #ccc;
}
</style>
`,
  "src/page.svelte": "<h1>Shop</h1>\n<button>Buy</button>\n",
  "index.html": '<!doctype html>\n<button id="a">Buy</button>\n<button id="b">Sell</button>\n',
  "site.css": ".a { color: red }\n.hint {\n  color: #ccc;\n}\n",
  "src/tags.css": "@tailwind utilities;\n.tag {\n  @apply text-gray-300;\n}\n",
  "dist/bundle.js": "throw new Error('boom');\n",
};
const root = project(FILES);
const compile = (text, sourcefile) =>
  transformSync(text, { loader: "tsx", jsx: "automatic", sourcefile, sourcemap: "inline" }).code;
const SERVED = {
  "/src/Button.tsx": compile(FILES["src/Button.tsx"], "Button.tsx"),
  "/src/Cart.tsx": compile(FILES["src/Cart.tsx"], "Cart.tsx"),
  "/other/Cart.tsx": compile(`// Another project's file.\n${FILES["src/Cart.tsx"]}`, "Cart.tsx"),
  "/": FILES["index.html"],
  "/site.css": FILES["site.css"],
  "/bundle.js": FILES["dist/bundle.js"],
};
const asked = [];
const server = createServer(({ url }, response) => {
  asked.push(url);
  response.writeHead(url in SERVED ? 200 : 404).end(SERVED[url]);
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close());
const origin = `http://127.0.0.1:${server.address().port}`;

/** A frame of a stack at the first place where the served file has `text`. */
function frame(path, text) {
  const lines = SERVED[path].slice(0, SERVED[path].indexOf(text)).split("\n");
  return `    at f (${origin}${path}:${lines.length}:${lines.at(-1).length + 1})`;
}
const LIBRARY = `    at jsxDEV (${origin}/node_modules/.vite/deps/react.js:10:5)`;
const stack = (...frames) => ["Error: boom", ...frames].join("\n");

async function locate(sighting, source, events = []) {
  const answers = { sources: [source], rendered: { sites: [], urls: [origin, `${origin}/bundle.js`] } };
  const app = { executor: { info: { startUrl: origin } }, query: async (kind) => answers[kind] };
  const [found] = await new SourceLocator(new ProjectFiles(root)).locate([{ summary: "", ...sighting }], app, events);
  return found?.code ? `${found.code.file}:${found.code.line}` : found?.thirdParty;
}
const ofError = (...frames) =>
  locate({ kind: "page-error", cause: { rule: "boom" }, elements: [] }, undefined, [
    { type: "page-error", message: "Error: boom", stack: stack(...frames) },
  ]);
const ofElement = (text, sites, { cause, sheets = [] } = {}) =>
  locate({ kind: "dead-control", cause, elements: [{ selector: "x", text }] }, { text, sites, sheets });

test("an error is placed at its first frame outside a library", async () => {
  expect(await ofError(LIBRARY, frame("/src/Cart.tsx", "length"))).toBe("src/Cart.tsx:4");
});

test("another project's file, build output and a file outside the project are not named", async () => {
  expect(await ofError(frame("/other/Cart.tsx", "length"), frame("/src/Cart.tsx", "length"))).toBeUndefined();
  expect(await ofError(frame("/bundle.js", "new"))).toBeUndefined();
  expect(await ofError(`    at f (${import.meta.filename}:1:1)`)).toBeUndefined();
});

test("a stack cannot make it ask for an address that is no file", async () => {
  await ofError(`    at f (${origin}/delete-all:1:1)`);
  expect(asked).not.toContain("/delete-all");
});

test("an error in another site's script is a third party's", async () => {
  expect(await ofError("    at f (http://chat.invalid/widget.js:1:1)")).toBe("chat.invalid");
});

test("React 19: the use of a shared button is named, and a page's own button stays", async () => {
  const site = (path, text) => ({ stack: stack(LIBRARY, frame(path, text)) });
  const [inside, use] = [site("/src/Button.tsx", 'jsx("button'), site("/src/Cart.tsx", "jsx(Button")];
  expect(await ofElement("Apply coupon", [inside, use])).toBe("src/Cart.tsx:7");
  expect(await ofElement("Total", [site("/src/Cart.tsx", 'jsx("button'), inside])).toBe("src/Cart.tsx:8");
  expect(await ofElement("Apply coupon", [inside, site("/other/Cart.tsx", "jsx(Button")])).toBeUndefined();
});

test("React 18 and Svelte: a stated line counts only if the tag is there", async () => {
  const use = { file: `${root}/src/Cart.tsx`, line: 7, column: 6 };
  expect(await ofElement("Apply coupon", [{ library: true }, use])).toBe("src/Cart.tsx:7");
  const buy = { tag: "button", file: "src/page.svelte", column: 0 };
  expect(await ofElement("Buy", [{ ...buy, line: 2 }])).toBe("src/page.svelte:2");
  expect(await ofElement("Buy", [{ ...buy, line: 1 }])).toBeUndefined();
});

test("a shared field with a chosen tag leads to its use, and a form library's spread no further", async () => {
  const at = (file, line, more) => ({ file: `${root}/src/${file}`, line, column: 0, ...more });
  const sites = [at("Input.tsx", 2, { tag: "input" }), at("Form.tsx", 2), at("Cart.tsx", 7, { column: 6 })];
  expect(await ofElement("", sites)).toBe("src/Form.tsx:2");
});

test("Vue: an element is found in its template, unless two fit", async () => {
  const inside = { tag: "button", file: `${root}/src/Base.vue`, attributes: { class: "btn" } };
  const shop = { file: `${root}/src/Shop.vue`, attributes: {} };
  expect(await ofElement("Save", [inside, { ...shop, tag: "Base" }])).toBe("src/Shop.vue:2");
  expect(await ofElement("Save all", [inside, { ...shop, tag: "Base" }])).toBe("src/Shop.vue:3");
  expect(await ofElement("Tax", [{ ...shop, tag: "p", attributes: { class: "hint" } }])).toBeUndefined();
});

test("a plain page: an element that it has is named, and one that a script made is not", async () => {
  const site = (id) => [{ tag: "button", url: `${origin}/`, attributes: { id } }];
  expect(await ofElement("Sell", site("b"))).toBe("index.html:3");
  expect(await ofElement("Sell", site("c"))).toBeUndefined();
});

test("a style rule is placed at its declaration, in a file or in a component", async () => {
  const linked = { rule: ".hint { color: #ccc }", source: `${origin}/site.css:2` };
  expect(await ofElement("Tax", [], { cause: linked })).toBe("site.css:3");
  const sheets = [
    { url: `${origin}/`, file: `${root}/src/Shop.vue?vue&type=style`, text: ".hint[data-v-1a] { color: #ccc }" },
  ];
  expect(await ofElement("Tax", [], { cause: { rule: ".hint[data-v-1a] { color: #ccc }" }, sheets })).toBe(
    "src/Shop.vue:10",
  );
});

test("a rule that Tailwind fills in is placed at its @apply, and a utility class is not placed in the sheet", async () => {
  const sheets = [{ url: `${origin}/`, file: `${root}/src/tags.css`, text: ".tag{color:#ccc} .dim{color:#ccc}" }];
  const place = (rule) => ofElement("Tax", [], { cause: { rule }, sheets });
  expect([await place(".tag { color: #ccc }"), await place(".dim { color: #ccc }")]).toEqual([
    "src/tags.css:3",
    undefined,
  ]);
});

test("a scenario's finding is about the field that it names, and rows share a line only if all agree", async () => {
  const used = [
    { role: "button", name: "Save" },
    { role: "textbox", name: "Name *" },
    { role: "spinbutton", name: "Price" },
  ];
  const about = (summary) => subjectOf(summary, used)?.name;
  expect(about('"Save" accepts a negative number as "Price".')).toBe("Price");
  expect(about('A change to "Name" is gone after a reload.')).toBe("Name *");
  expect(about('A double press on "Save" saves the record twice.')).toBe("Save");
  expect(about('The count "Saved: 3" is stale.')).toBeUndefined();
  const locator = new SourceLocator(new ProjectFiles(root));
  const button = (id, text) => ({ text, sites: [{ tag: "button", url: `${origin}/`, attributes: { id } }] });
  const lineOf = (...sources) => locator.sharedLine(sources, { executor: { info: { startUrl: origin } } });
  expect(await lineOf(button("a", "Buy"), button("a", "Buy"))).toEqual({ file: "index.html", line: 2 });
  expect(await lineOf(button("a", "Buy"), button("b", "Sell"))).toBeUndefined();
});
