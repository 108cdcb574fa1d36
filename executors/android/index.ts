import { ProofwalkError } from "../../src/core/errors.js";
import type { Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";

export const platform: Platform<TargetOf<"android">> = {
  open: () => Promise.reject(new ProofwalkError("This version cannot open android targets.")),
  list: async () => ({ found: [], hints: [] }),
  doctor: async () => [],
};
