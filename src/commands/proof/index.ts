import { after, before, compare } from "./change.js";
import { exportCommand } from "./export.js";
import { recheck } from "./recheck.js";

export const proofCommands = [recheck, before, after, compare, exportCommand] as const;
