import { createHelpers } from "../host/helpers.js";
import { helperProgram } from "./helper-program.js";
const PLATFORMS = {
    web: () => import("../../executors/web/index.js"),
    desktop: () => import("../../executors/desktop/index.js"),
    ios: () => import("../../executors/ios/index.js"),
    android: () => import("../../executors/android/index.js"),
    webdriver: () => import("../../executors/webdriver/index.js"),
};
export const runner = {
    ports: {
        platform: async (kind) => (await PLATFORMS[kind]()).platform,
        models: async () => (await import("./providers.js")).models,
    },
    helpers: createHelpers(helperProgram()),
};
