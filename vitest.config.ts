import { defineConfig } from "vitest/config";

/** A test's tier is in its file name, as in `pointer.browser.test.ts`. A file that names none is a unit test. */
const SLOW_TIERS = ["browser", "e2e", "platform"];
const filesOf = (tier: string): string => `test/**/*.${tier}.test.ts`;

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts"],
    maxWorkers: process.env.VITEST_WORKERS ?? "100%",
    projects: ["unit", ...SLOW_TIERS].map((name) => ({
      test: {
        name,
        include: [name === "unit" ? "test/**/*.test.ts" : filesOf(name)],
        exclude: name === "unit" ? SLOW_TIERS.map(filesOf) : [],
        // Loading the source again for each file would take longer than the unit tests do.
        isolate: name !== "unit",
        setupFiles: ["test/support/setup.ts"],
        testTimeout: 120_000,
        hookTimeout: 120_000,
      },
    })),
  },
});
