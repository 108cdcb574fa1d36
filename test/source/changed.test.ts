import { execaSync } from "execa";
import { expect, test } from "vitest";
import { gitChanges } from "../../src/commands/changed/git-changes.js";
import { ChangeFocus, RANK } from "../../src/source/change-focus.js";
import { ProjectFiles } from "../../src/source/project-files.js";
import { project } from "../support/project.js";

const focusOn = (files, ...changed) => new ChangeFocus("main", changed, new ProjectFiles(project(files)));

test("a change leads to the pages that import it, by the framework's folders", () => {
  const files = {
    "package.json": '{ "dependencies": { "next": "16" } }',
    "lib/price.ts": "",
    "components/Total.tsx": 'import { price } from "@/lib/price";',
    "app/(shop)/cart/page.tsx": 'import Total from "../../../components/Total";',
    "app/orders/[id]/page.tsx": 'import Total from "@/components/Total";',
    "app/about/page.tsx": "",
  };
  const focus = focusOn(files, "lib/price.ts");
  expect(focus.pages.sort()).toEqual(["/cart", "/orders/*"]);
  expect([focus.takePage(), focus.takePage()]).toEqual(["/cart", undefined]);
  const rankOf = (address) => focus.rank({ screen: "s1", label: "link", address });
  expect(["/orders", "/orders/7", "/about"].map(rankOf)).toEqual([
    RANK.leadsToChange,
    RANK.leadsToChange,
    RANK.elsewhere,
  ]);
  // Without Next.js, such a folder says nothing of addresses.
  expect(focusOn({ ...files, "package.json": "{}" }, "lib/price.ts").takePage()).toBeUndefined();
});

test.each([
  [
    'import Bill from "./Bill";\nimport Home from "./Home";\n<Route path="/" element={<Home />} />\n<Route path="/bill" element={<Bill />} />',
  ],
  [
    'const Bill = lazy(() => import("./Bill"));\nconst routes = [{ path: "/", element: <p /> }, { path: "/bill", element: <Bill /> }];',
  ],
  ['const routes = [{ path: "/", component: Home }, { path: "/bill", component: () => import("./Bill.tsx") }];'],
])("a router's table leads to the page: %s", (table) => {
  expect(focusOn({ "src/App.tsx": table, "src/Bill.tsx": "", "src/Home.tsx": "" }, "src/Bill.tsx").pages).toEqual([
    "/bill",
  ]);
});

test("a changed screen comes first, and files that no screen showed are named", () => {
  const focus = focusOn({ "src/SettingsTab.vue": "", "server/api.py": "" }, "src/SettingsTab.vue", "server/api.py");
  focus.noteScreen("s1", "http://app.test/", ["src/App.vue"]);
  expect(focus.rank({ screen: "s1", label: 'tab "Settings"' })).toBe(RANK.leadsToChange);
  focus.noteScreen("s2", "http://app.test/", ["src/App.vue", "src/SettingsTab.vue"]);
  expect(focus.rank({ screen: "s2", label: 'button "Save"' })).toBe(RANK.onChangedScreen);
  expect(focus.rank({ screen: "s2", label: 'link "Blog"', address: "/blog" })).toBe(RANK.elsewhere);
  expect([focus.isCovered, focus.coverage.unseen]).toEqual([false, ["server/api.py"]]);
});

test("git gives what the branch changed, uncommitted and new files too, but no tests or docs", async () => {
  const cwd = project({ "a.js": "1", "b.js": "1", "c.js": "1" });
  const git = (line) =>
    execaSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.test", ...line.split(" ")], { cwd });
  for (const line of ["init -b main", "add .", "commit -m one", "branch work"]) git(line);
  project({ "c.js": "2" }, cwd);
  for (const line of ["commit -am later", "checkout work"]) git(line);
  project({ "a.js": "2", "né w.js": "", "a.test.js": "", "README.md": "" }, cwd);
  expect(await gitChanges(true, cwd)).toEqual({ ref: "main", files: ["a.js", "né w.js"] });
  await expect(gitChanges("--output=x", cwd)).rejects.toThrow(/is no commit/);
  await expect(gitChanges(true, project({ ".git": "" }))).rejects.toThrow(/needs git and a repository/);
});

const SPA = {
  "index.html": '<script type="module" src="/src/main.tsx"></script>',
  "src/main.tsx": 'import "./theme.css";\nimport App from "./App";',
  "src/theme.css": "",
  "src/App.tsx": 'import Cart from "./Cart";\nimport Bill from "./Bill";',
  "src/Cart.tsx": 'import Total from "./Total";',
  "src/Bill.tsx": 'import Total from "./Total";',
  "src/Total.tsx": "",
  "src/Total.test.tsx": 'import Total from "./Total";',
};

test("a shared component is sought until it was seen in each component that uses it", () => {
  const focus = focusOn(SPA, "src/Total.tsx");
  const frame = ["src/main.tsx", "src/App.tsx"];
  focus.noteScreen("s1", "http://app.test/", frame);
  focus.noteScreen("s2", "http://app.test/", [...frame, "src/Cart.tsx", "src/Total.tsx"]);
  expect([focus.isCovered, focus.rank({ screen: "s1", label: 'tab "Bill"' })]).toEqual([false, RANK.leadsToChange]);
  focus.noteScreen("s3", "http://app.test/", [...frame, "src/Bill.tsx", "src/Total.tsx"]);
  expect(focus.isCovered).toBe(true);
});

test.each([
  [SPA, "src/theme.css", "src/main.tsx"],
  [{ "app/layout.tsx": 'import "./globals.css";', "app/globals.css": "" }, "app/globals.css", "app/layout.tsx"],
])("a change to what stands round every page leaves no link out", (files, changed, drawn) => {
  const focus = focusOn(files, changed);
  focus.noteScreen("s1", "http://app.test/", [drawn]);
  expect([focus.coverage.seen, focus.isCovered]).toEqual([[changed], false]);
  expect(focus.weightOf({ screen: "s1", label: 'link "Blog"', address: "/blog" })).toBeGreaterThan(0);
});
