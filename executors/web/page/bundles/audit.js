import { restoreGlobals } from "../paint/app-globals.js";
import { audit } from "../paint/audit.js";
import { offer } from "../runtime.js";
restoreGlobals();
offer("audit", { audit });
