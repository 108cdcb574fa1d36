import { explore } from "./explore.js";
import { merge } from "./merge.js";
import { report } from "./report.js";
export const runCommands = [explore, report, merge];
