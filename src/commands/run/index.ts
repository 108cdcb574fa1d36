import { mission, turn } from "../mission/commands.js";
import { review } from "../review/review.js";
import { explore } from "./explore.js";
import { merge } from "./merge.js";
import { report } from "./report.js";

export const runCommands = [explore, mission, turn, report, review, merge] as const;
