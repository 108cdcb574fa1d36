import type { Runner } from "../commands/runner/runner.js";
import type { Platform } from "../core/executor.js";
import { createHelpers } from "../host/helpers.js";
import { helperProgram } from "./helper-program.js";

const PLATFORMS = {
  web: () => import("../../executors/web/index.js"),
  desktop: () => import("../../executors/desktop/index.js"),
  ios: () => import("../../executors/ios/index.js"),
  android: () => import("../../executors/android/index.js"),
  webdriver: () => import("../../executors/webdriver/index.js"),
};

export const runner: Runner = {
  ports: {
    platform: async (kind) => (await PLATFORMS[kind]()).platform as Platform,
    models: async () => (await import("./providers.js")).models,
  },
  helpers: createHelpers(helperProgram()),
};
