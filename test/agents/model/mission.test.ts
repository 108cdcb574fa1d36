import { expect, it } from "vitest";
import { Mission } from "../../../src/agents/model/mission.js";
import { Secrets } from "../../../src/core/secrets.js";

it("lets a model type a key by its mask, and the app's own braces as text", () => {
  const key = `sk_test_${"ab1".repeat(8)}`;
  const secrets = new Secrets(() => "plum-7Qx");
  const mission = new Mission(`Enter ${key}`, secrets);
  expect(mission.text).toMatch(/^Enter \{\{MASKED_\d+\}\}$/);
  mission.noteMasksIn(mission.text);
  expect(secrets.expand(mission.typeable(`${mission.text} {{plan}}`, ["plan"]))).toBe(`Enter ${key} {{plan}}`);
  expect(() => mission.typeable("{{CI_TOKEN}}")).toThrow(/not a secret that the mission names/);
});
