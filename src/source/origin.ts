import { createHash } from "node:crypto";
import type { Sighting } from "../core/finding.js";

export function originKey({ kind, summary, elements }: Pick<Sighting, "kind" | "summary" | "elements">): string {
  return createHash("sha256")
    .update(JSON.stringify([kind, summary, elements[0]?.selector]))
    .digest("hex")
    .slice(0, 12);
}
