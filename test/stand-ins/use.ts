import { expect, onTestFinished, vi } from "vitest";
import { useAgentProgram } from "./agent-programs.js";
import { PROVIDERS, startStandIn } from "./index.mjs";

/** A stand-in for one test, with the environment pointed at it. The test fails if the stand-in refused a request. */
export async function useStandIn(provider: string, scripts = {}) {
  const standIn = await startStandIn(provider, scripts);
  if (PROVIDERS.includes(provider))
    for (const [name, value] of Object.entries(standIn.env)) vi.stubEnv(name, value as string);
  else useAgentProgram(provider, standIn.url);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await standIn.close();
    expect(standIn.refused).toEqual([]);
  });
  return standIn;
}
