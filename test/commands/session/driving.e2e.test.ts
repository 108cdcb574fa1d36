import { afterAll, expect, test } from "vitest";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { serveSite } from "../../support/site.js";

const NAV = `<nav><p><a href="/">Home</a></p><p><a href="/news">News</a></p><p><a href="/cart">Cart</a></p><p><a href="/help">Help</a></p></nav>`;
const site = await serveSite({
  "/": `${NAV}<h1>Shop</h1><button onclick="localStorage.items=1;this.after('Added')">Add to cart</button> <button>Delete account</button>`,
  "/news": `${NAV}<h1>News</h1><button>Show older</button>`,
  "/cart": `${NAV}<h1>Your cart</h1><p><script>document.write(localStorage.items ? "Total: NaN" : "It is empty")</script></p>`,
});
afterAll(() => site.close());

test("a session lists what it has not tried, and confirms its findings with short steps in a fresh twin", async () => {
  await proofwalk(["session", "open", site.url, "--as", "driven"]);
  for (const name of ["News", "Home", "Add to cart", "News", "Cart"]) await proofwalk(["press", "@driven", name]);
  const { data } = await proofwalkJson(["frontier", "@driven"]);
  expect(data.untried).toMatchObject([
    { control: 'link "Help"', ref: expect.stringMatching(/^e\d+$/) },
    { control: 'button "Show older"', page: "/news" },
  ]);

  const confirmed = (await proofwalkJson(["confirm", "@driven"])).data.findings.find(({ id }) => /^raw-text/.test(id));
  expect(confirmed.confirmation).toBe("confirmed");
  expect(confirmed.steps.slice(1)).toEqual(['press button "Add to cart"', expect.stringMatching(/cart/i)]);
  expect((await proofwalk(["snapshot", "@driven"])).stdout).toContain("Total: NaN");
  await proofwalk(["session", "close", "driven"]);
});
