import { offer } from "../dom/shared.js";
import { restoreGlobals } from "../paint/app-globals.js";
import { audit } from "../paint/audit.js";

restoreGlobals();
offer("audit", { audit });
