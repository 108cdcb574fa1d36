import { platform } from "../../../executors/webdriver/index.js";
import type { OpenOptions } from "../../../src/core/target.js";

export const openWebDriver = (endpoint: string, options: OpenOptions = {}) =>
  platform.open({ kind: "webdriver", endpoint }, options);
