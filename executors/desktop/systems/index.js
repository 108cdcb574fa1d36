import { linux } from "./linux/index.js";
import { macos } from "./macos.js";
import { windows } from "./windows.js";
export function thisSystem() {
    if (process.platform === "darwin")
        return macos;
    return process.platform === "win32" ? windows : linux();
}
