import { ProofwalkError } from "../../src/core/errors.js";
export const platform = {
    open: () => Promise.reject(new ProofwalkError("This version cannot open webdriver targets.")),
    list: async () => ({ found: [], hints: [] }),
    doctor: async () => [],
};
