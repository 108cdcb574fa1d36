// The scenarios that the checks propose for the graph of a walk, and how likely each is to find a bug.
import { checksOf } from "../../checks/registry.js";
import type { ScenarioCandidate, ScenarioCheck, WalkedGraph } from "../../checks/scenario/scenario.js";
import { messageOf } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import type { Journal } from "../../journal/journal.js";
import { readScreen } from "../../journal/stored-screen.js";
import { wording } from "../../snapshot/identity.js";
import { PageView } from "../../snapshot/page/view.js";
import { choosesFiles } from "../frontier/file-chooser.js";
import type { ScreenGraph } from "../graph/graph.js";
import { actionsOf } from "../graph/transitions.js";
import type { Run } from "../run.js";

const NEAR_STEPS = 8;

export interface Proposal extends ScenarioCandidate {
  id: string;
  priority: number;
  check: ScenarioCheck;
}

export async function walkedGraph({ graph, capabilities }: Run, folder: string): Promise<WalkedGraph> {
  const transitions = graph.walks
    .flatMap((walk) => graph.transitionsOf(walk))
    .flatMap(({ from, to, steps }) =>
      from && to ? { from: from.screen, to: to.screen, steps: steps.map(({ outcome }) => outcome) } : [],
    );
  const screens = new Map<string, Observation>();
  for (const id of graph.visited()) {
    const { observation } = await readScreen(folder, id);
    if (!(capabilities.userFiles && choosesFiles(new PageView(observation)))) screens.set(id, observation);
  }
  return { capabilities, screens, transitions, traces: [] };
}

/** Those that begin on one screen stay together, so that they can share a fresh start. */
export function likeliestFirst(proposals: readonly Proposal[], graph: WalkedGraph): Proposal[] {
  const order = [...graph.screens.keys()];
  return proposals.toSorted((a, b) => b.priority - a.priority || order.indexOf(a.screen) - order.indexOf(b.screen));
}

/** 1 for a screen that a few steps lead to, and less for one that is further from the start. */
function nearness(graph: ScreenGraph, screen: string): number {
  const walk = graph.firstVisit(screen)?.walk;
  const steps = actionsOf((walk && graph.route(walk, walk.start?.screen, screen)) ?? []).length;
  return Math.min(1, Math.sqrt(NEAR_STEPS / steps));
}

export function proposalsFor(
  run: Run,
  graph: WalkedGraph,
  { journal, proposed }: { journal: Journal; proposed: Set<string> },
): Proposal[] {
  const proposals = checksOf("scenario", run.options.checks).flatMap((check) => {
    try {
      return check.candidates(graph).map((candidate) => ({ ...candidate, check }));
    } catch (error) {
      journal.append("coverage", {
        skipped: [{ kind: check.kind, why: `the check threw an error: ${messageOf(error)}` }],
      });
      return [];
    }
  });
  return proposals
    .filter(({ check, id, name }) => proposed.size < proposed.add(`${check.kind} ${id ?? wording(name)}`).size)
    .map((proposal) => ({
      ...proposal,
      id: `t${journal.nextNumber("scenario")}`,
      priority: (proposal.priority ?? 0.5) * nearness(run.graph, proposal.screen),
    }));
}
