import { usageError } from "../core/errors.js";
import type { Models } from "../models/port.js";

const unavailable = () => Promise.reject(usageError("No model provider is built in yet. Use --model scout."));

export const models: Models = {
  choose: async ({ flags }) =>
    (flags.model ?? "scout") === "scout" && (flags.critic ?? "off") === "off"
      ? { announcement: "Planner: scout (no model). Screenshots stay on this machine." }
      : unavailable(),
  chooseCritic: unavailable,
  doctor: async () => [],
  saveKey: unavailable,
  removeKey: unavailable,
};
