import { linux } from "./linux/index.js";
import { macos } from "./macos/index.js";
import type { System } from "./system.js";
import { windows } from "./windows.js";

export function thisSystem(): System {
  if (process.platform === "darwin") return macos;
  return process.platform === "win32" ? windows : linux();
}
