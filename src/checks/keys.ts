import { createHash } from "node:crypto";
import type { Sighting } from "../core/finding.js";

export function findingId({ kind, key }: Pick<Sighting, "kind" | "key">): string {
  return `${kind}-${createHash("sha256").update(key).digest("hex").slice(0, 8)}`;
}
