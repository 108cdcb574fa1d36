import { afterAll } from "vitest";
import { serveSite } from "../../support/site.js";
import { executorContract } from "../contract.js";
import { openWeb } from "./rig.js";

const site = await serveSite();
afterAll(() => site.close());

const url = site.page(`
  <button onclick="hit('count'); n.textContent++">Count</button> <span id="n">0</span>
  <button>Dead</button> <button disabled>Locked</button> <button onclick="this.remove()">Vanish</button>
  <label>Name <input></label> <label>Password <input type="password"></label> <label><input type="checkbox"> Agree</label>
  <button onclick="d.showModal()">Ask</button> <dialog id="d">Sure? <button onclick="d.close()">Leave</button></dialog>
  <div style="height:3000px"></div> <button onclick="n.textContent = 'far'">Far</button>`);

executorContract("a web page", {
  open: () => openWeb(url),
  presses: () => site.hits.length,
  controls: {
    ...{ button: "Count", dead: "Dead", disabled: "Locked", vanishing: "Vanish", far: "Far" },
    ...{ field: "Name", password: "Password", toggle: "Agree", modal: { open: "Ask", close: "Leave" } },
  },
});
