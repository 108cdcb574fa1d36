// Loaded into the measured process. The browser is another process, so these figures are the harness's own.
import { writeFileSync } from "node:fs";

process.on("exit", () => writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage())));
