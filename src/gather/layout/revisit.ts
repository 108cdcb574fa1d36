import { findingId } from "../../checks/keys.js";
import type { MeasuredFault } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Finding } from "../../core/finding.js";
import type { Size } from "../../core/geometry.js";
import type { PixelTest } from "./pixel-test.js";
import { resizePatiently } from "./resize.js";

export type Sought = Pick<Finding, "id" | "viewport">;

/** Looks for each finding of a sweep at the size where it was worst. Undefined unless all of them are there. */
export async function revisit(
  driver: Driver,
  pixelTest: PixelTest,
  { sought, viewport }: { sought: readonly Sought[]; viewport: Size },
): Promise<MeasuredFault[] | undefined> {
  const faults: MeasuredFault[] = [];
  if (sought.length === 0) return faults;
  try {
    for (const [width, size] of new Map(sought.map((one) => [one.viewport.width, one.viewport]))) {
      const ids = new Set(sought.filter((one) => one.viewport.width === width).map(({ id }) => id));
      await resizePatiently(driver, size);
      const defects = [...(await pixelTest.scan()).candidates.values()];
      const found = await pixelTest.confirm(
        defects.filter(([first]) => first && ids.has(findingId(first))),
        size,
      );
      if (found.length < ids.size) return undefined;
      faults.push(...found);
    }
    return faults;
  } finally {
    await resizePatiently(driver, viewport, { back: true });
  }
}
