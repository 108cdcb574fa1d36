import { after, before, compare } from "./change.js";
import { recheck } from "./recheck.js";

export const proofCommands = [recheck, before, after, compare] as const;
