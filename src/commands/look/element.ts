import type { Driver } from "../../core/driver.js";
import { EXIT, ProofwalkError } from "../../core/errors.js";
import type { Box } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Answer, Ask, QueryKind } from "../../core/queries.js";

/** A node as `--json` gives it. */
type ShownNode = Omit<UiNode, "handle" | "parent" | "coveredBy"> & { ref: string };

export function shownNode(driver: Driver, node: UiNode): ShownNode {
  const { handle: _handle, parent: _parent, coveredBy: _coveredBy, ...facts } = node;
  return { ref: driver.refOf(node), ...facts };
}

export const boxText = ({ x, y, width, height }: Box): string =>
  `at ${Math.round(x)},${Math.round(y)} size ${Math.round(width)}x${Math.round(height)}`;

/** The one element that a locator means now. */
export async function requireNode(driver: Driver, locator: string): Promise<UiNode> {
  const resolution = await driver.resolve(locator);
  if (resolution.found && resolution.node) return resolution.node;
  const why = resolution.found
    ? "not_found: no element is at that point. Take a snapshot, and name one."
    : `${resolution.verdict}: ${resolution.summary} ${resolution.hint}`;
  throw new ProofwalkError(why, EXIT.notFound);
}

/** The answer to a query that not every executor has, or an error that names another way. */
export async function requireAnswer<K extends QueryKind>(
  driver: Driver,
  kind: K,
  ask: Ask<K>,
  instead: string,
): Promise<Answer<K>> {
  const answer = await driver.query(kind, ask);
  if (answer === undefined) throw new ProofwalkError(`This target cannot tell its ${kind}. ${instead}`);
  return answer;
}

/** Looking at an app that has died is no success. */
export const presenceExit = ({ presence }: Pick<Observation, "presence">): number =>
  presence === "crashed" || presence === "exited" ? EXIT.appGone : presence === "frozen" ? EXIT.error : EXIT.ok;
