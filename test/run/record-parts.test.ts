import { expect, test } from "vitest";
import { exploreFake, field, text } from "./fake-app.js";
import { fakeSite, link, submit } from "./fake-site.js";

const TABS = ["tasks", "board", "files", "members"];
const TOPICS = "alpha bravo charlie delta echo foxtrot".split(" ");

test("the scout goes through the tabs of its own record, and through the new ones of another", async () => {
  const opened = [];
  const site = fakeSite(({ method, path, state }) => {
    if (method === "POST") return { redirect: state.Name ? `/team/${/proofwalk\d+/.exec(state.Name)}` : "/new" };
    opened.push(path);
    const [, area, name, tab] = path.split("/");
    if (path === "/") return { items: [link("New project", "/new"), link("Lighthouse", "/team/lighthouse")] };
    if (area === "new") return { items: (now) => [field("Name", now), submit("Create project", "/new")] };
    if (area !== "team" || tab) return { title: path, items: [text(`About ${path}`), link("Home", "/")] };
    const isOld = name === "lighthouse";
    const tabs = [...TABS, ...(isOld ? ["releases"] : [])].map((part) => link(part, `${path}/${part}`));
    const topics = isOld ? TOPICS.map((topic) => link(topic, `/${topic}`)) : [];
    return { title: name, items: [text(name), ...topics, ...tabs] };
  });
  await exploreFake(site, { confirm: false, limits: { steps: 30 } });
  const firsts = [...new Set(opened)].map((path) => path.replace(/proofwalk\d+/, "own"));
  const after = (path, count) => firsts.slice(firsts.indexOf(path) + 1).slice(0, count);
  expect(after("/team/own", 4).sort()).toEqual(TABS.map((tab) => `/team/own/${tab}`).sort());
  expect(after("/team/lighthouse", 1)).toEqual(["/team/lighthouse/releases"]);
});
