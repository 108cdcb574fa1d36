import { playDrags } from "../actions/firefox-drag.js";
import { guardNewTabs } from "../actions/new-tabs.js";
import { offer, shared } from "../dom/shared.js";
import { insert, keepToThePage, takeEvents } from "../recorder.js";

if (!shared.bundles.recorder) {
  keepToThePage();
  playDrags();
}
offer("recorder", { takeEvents, insert, guardNewTabs });
