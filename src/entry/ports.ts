import type { Ports } from "../commands/context.js";
import type { Platform } from "../core/executor.js";

const PLATFORMS = {
  web: () => import("../../executors/web/index.js"),
  desktop: () => import("../../executors/desktop/index.js"),
  ios: () => import("../../executors/ios/index.js"),
  android: () => import("../../executors/android/index.js"),
  webdriver: () => import("../../executors/webdriver/index.js"),
};

export const ports: Ports = {
  platform: async (kind) => (await PLATFORMS[kind]()).platform as Platform,
  models: async () => (await import("./providers.js")).models,
};
