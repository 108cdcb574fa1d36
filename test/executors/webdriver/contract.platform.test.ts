import { afterAll, describe } from "vitest";
import { serveSite } from "../../support/site.js";
import { executorContract } from "../contract.js";
import { CONTRACT_CONTROLS, CONTRACT_PAGE } from "../web/contract-page.js";
import { hasChrome, hasFirefox, openBrowser } from "./rig.js";

const site = await serveSite();
afterAll(() => site.close());
const url = site.page(CONTRACT_PAGE);

for (const [name, present] of Object.entries({ firefox: hasFirefox, chrome: hasChrome, "chrome classic": hasChrome })) {
  describe.runIf(present)("WebDriver", () =>
    executorContract(name, {
      open: () => openBrowser(name, url),
      presses: () => site.hits.length,
      controls: CONTRACT_CONTROLS,
    }),
  );
}
