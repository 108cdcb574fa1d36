// The helper process of one session. Clients start it; people do not.
import { buildOf } from "../host/helper-file.js";
import { hostSession } from "../host/server.js";
import { helperProgram } from "./helper-program.js";
import { runner } from "./runner.js";

await hostSession(process.argv[2] ?? "", buildOf(helperProgram()), runner);
