import { setTimeout as pause } from "node:timers/promises";
import type { Driver } from "../../core/driver.js";
import type { Size } from "../../core/geometry.js";

/** Scripts that lay things out often wait for resizing to stop. This is longer than most of them wait. */
const DEBOUNCE_MS = 350;

/** Resizes, and gives the page's scripts the time to follow. `back` ends a series of resizes. */
export async function resizePatiently(driver: Driver, size: Size, { back = false } = {}): Promise<void> {
  await driver.query("resize", { size, back });
  await pause(DEBOUNCE_MS);
  await driver.query("resize", { size, back });
}
