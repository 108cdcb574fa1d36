import { packageFile } from "../core/paths.js";
/** The built entry point of a session's helper. */
export const helperProgram = () => packageFile("dist", "host.js");
