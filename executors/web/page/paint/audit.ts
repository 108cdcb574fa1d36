import axe from "axe-core";
import type { Severity } from "../../../../src/core/finding.js";
import type { AuditIssue } from "../../../../src/core/paint-facts.js";
import { shorten } from "../../../../src/core/text.js";
import { rectOf } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";

const SEVERITY: Record<string, Severity> = { critical: "medium", serious: "medium" };
const NAMING =
  /^((button|link|select|summary|input-button|aria-(command|input-field|toggle-field|tab))-name|label|input-image-alt|area-alt)$/;
/** What is asked of a page as a whole is not asked of each frame in it. */
const WHOLE_PAGE = ["bypass", "document-title", "html-has-lang", "landmark-one-main", "page-has-heading-one", "region"];

function sameAs(rule: string): AuditIssue["sameAs"] {
  if (rule === "color-contrast") return "low-contrast";
  return rule === "target-size" ? "small-target" : NAMING.test(rule) ? "unnamed-control" : undefined;
}

function elementFacts(element: Element): AuditIssue["element"] {
  const role = roleOf(element);
  const box = rectOf(element);
  return { handle: handleOf(element), role, name: shorten(nameOf(element, role), 200), box };
}

/** The rules that axe-core runs by default, on this document alone. */
export async function audit(): Promise<AuditIssue[]> {
  const { violations } = await axe.run(document, {
    iframes: false,
    preload: false,
    elementRef: true,
    selectors: false,
    resultTypes: ["violations"],
    rules: Object.fromEntries(window === top ? [] : WHOLE_PAGE.map((rule) => [rule, { enabled: false }])),
  });
  return violations.flatMap(({ id, help, impact, nodes }) =>
    nodes.map(({ element, any, all, none }) => ({
      tool: "axe-core",
      rule: id,
      help,
      detail: [...none, ...all, ...any][0]?.message,
      severity: SEVERITY[impact ?? ""] ?? "low",
      sameAs: sameAs(id),
      element: element && elementFacts(element),
    })),
  );
}
