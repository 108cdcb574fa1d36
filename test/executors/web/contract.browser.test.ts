import { afterAll } from "vitest";
import { serveSite } from "../../support/site.js";
import { executorContract } from "../contract.js";
import { CONTRACT_CONTROLS, CONTRACT_PAGE } from "./contract-page.js";
import { openWeb } from "./rig.js";

const site = await serveSite();
afterAll(() => site.close());

const url = site.page(CONTRACT_PAGE);

executorContract("a web page", {
  open: () => openWeb(url),
  presses: () => site.hits.length,
  controls: CONTRACT_CONTROLS,
});
