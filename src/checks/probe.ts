import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Driver } from "../core/driver.js";
import type { Observation } from "../core/observation.js";
import type { ScreenFacts } from "./facts.js";
import { probeLayout } from "./layout/index.js";

export interface ProbeOptions {
  /** The run folder. */
  folder: string;
  /** Pictures are written as `screenshots/<name>-*.png`. */
  name: string;
  observation: Observation;
  sweep?: boolean;
  a11y?: boolean;
  signal?: AbortSignal;
}

/** Gathers what the checks need of the live app, and leaves the screen as it was. */
export async function probeScreen(driver: Driver, options: ProbeOptions): Promise<ScreenFacts> {
  const { folder, name, observation } = options;
  const capture = await driver.capture({ full: driver.executor.capabilities.fullCapture });
  const file = `screenshots/${name}-page.png`;
  await mkdir(join(folder, "screenshots"), { recursive: true });
  await writeFile(join(folder, file), capture.png);
  const layout = await probeLayout(driver, options);
  const { viewport, url } = observation;
  return { schema_version: 1, viewport, url, picture: { file, box: capture.box }, layout, skipped: [] };
}
