import { ProofwalkError } from "../../core/errors.js";
import { AGENTS, type AgentName } from "../catalog.js";

/** The path of an agent's program on PATH. Looking for it does not run it. */
export async function findAgent(name: AgentName): Promise<string | undefined> {
  const { default: which } = await import("which");
  return (await which(AGENTS[name].program, { nothrow: true })) ?? undefined;
}

export const howToInstall = (name: AgentName): string =>
  `Install it with "npm install -g ${AGENTS[name].npm}", and sign in.`;

export async function requireInstalled(name: AgentName): Promise<void> {
  if (await findAgent(name)) return;
  const { title, program } = AGENTS[name];
  throw new ProofwalkError(`${title} is not installed: there is no "${program}" on PATH. ${howToInstall(name)}`);
}
