import type { ScreenFacts } from "../../checks/facts.js";
import { messageOf } from "../../core/errors.js";
import type { AuditIssue } from "../../core/paint-facts.js";
import { oneLine } from "../../core/text.js";
import type { Scene } from "./live-screen.js";
import { place, type Suspect } from "./place.js";

type Found = Record<NonNullable<AuditIssue["sameAs"]>, readonly Suspect<unknown>[]>;

/** The platform's own audit, less what our checks have found on the same elements. */
export async function auditOf(scene: Scene, ours: Found): Promise<ScreenFacts["audit"]> {
  let why = "this target has no accessibility audit";
  const issues = await scene.driver.query("audit", {}).catch((error) => {
    why = `the audit failed: ${oneLine(messageOf(error))}`;
  });
  if (!issues) scene.skipped.push({ kind: "a11y", why });
  const known = new Set(
    Object.entries(ours).flatMap(([kind, all]) => all.map(({ subject }) => `${kind} ${subject.handle}`)),
  );
  const fresh = (issues || []).filter(({ sameAs, element }) => !known.has(`${sameAs} ${element?.handle}`));
  const suspects = fresh.flatMap(({ element, ...facts }) =>
    element ? [{ subject: { ...element, handle: element.handle ?? "", shape: facts.rule }, facts }] : [],
  );
  return [...(await place(scene, suspects)), ...fresh.flatMap(({ element, ...issue }) => (element ? [] : [issue]))];
}
