import { playDrags } from "../act/firefox-drag.js";
import { guardNewTabs } from "../act/new-tabs.js";
import { offer, shared } from "../dom/shared.js";
import { insert, keepToThePage, news } from "../witness.js";

if (!shared.bundles.witness) {
  keepToThePage();
  playDrags();
}
offer("witness", { news, insert, guardNewTabs });
