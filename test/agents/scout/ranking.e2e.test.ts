import { expect, test } from "vitest";
import { Frontier } from "../../../src/run/frontier/frontier.js";
import { explored } from "../../run/explored.js";
import { serveSite } from "../../support/site.js";

function walk() {
  const frontier = new Frontier(new Map());
  const enter = (offer, page = "/") =>
    frontier.enter({ words: "", similar: [], does: { verb: "back" }, ...offer }, { screen: "s1", page }, () => 0);
  return {
    link: (name, path) => enter({ key: path, type: "page", label: `link "${name}"`, address: `http://app${path}` }),
    button: (name, page) => enter({ key: `${page} ${name}`, type: "button", label: `button "${name}"` }, page),
    made: (move, found) => frontier.ranking.learn(move, new Set(), found),
    score: (move) => frontier.ranking.score(move),
  };
}

test("a link that was followed with another query ranks below one with new words, or with a new path", () => {
  const { link, made, score } = walk();
  made(link("History", "/wiki?page=tea&do=history"), true);
  const again = score(link("History", "/wiki?page=coffee&do=history"));
  expect(again).toBeLessThan(score(link("Backlinks", "/wiki?page=tea&do=links")));
  expect(again).toBeLessThan(score(link("History", "/about/history")));
});

test("a name that showed nothing new ranks below one that did", () => {
  const { button, made, score } = walk();
  made(button("Share", "/tea"), false);
  made(button("Details", "/tea"), true);
  expect(score(button("Share", "/coffee"))).toBeLessThan(score(button("Details", "/coffee")));
});

test("in a tree of links, the links go before the items that hold them", async () => {
  const item = (name) => `<li role="treeitem"><a href="/${name}">${name}</a>`;
  const tree = `<nav><ul role="tree">${item("tea")}${item("coffee")}</ul></nav>`;
  const site = await serveSite({ "/": tree, "/tea": `${tree}<h1>Tea</h1>`, "/coffee": `${tree}<h1>Coffee</h1>` });
  const { read } = await explored(site.url, "--max-steps", "2").finally(() => site.close());
  expect(read("journal.jsonl").match(/(?<="intent":"try )\w+/g)).toEqual(["link", "link"]);
});
