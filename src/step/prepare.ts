// The first half of a step: resolve and guard. It sends nothing.

import type { Action, ExactAction, Locator, Spot } from "../core/action.js";
import type { StepOptions } from "../core/driver.js";
import { centre } from "../core/geometry.js";
import type { Observation } from "../core/observation.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult, Located } from "./action-result.js";
import { guardExcluded } from "./exclude.js";
import { guardApp, guardDialog, guardElement } from "./guards.js";
import type { OpenApp } from "./open-app.js";
import { guardPolicy } from "./policy.js";
import { resolve } from "./resolve.js";
import { guardSafeArea, insideSafeArea } from "./safe-area.js";

export interface Prepared {
  located?: Located;
  to?: Located;
  /** Set when the step must not be performed. */
  refusal?: ActionResult;
}

/** An address as the browser would take it: whole, or relative to the first page. */
export function absoluteUrl(url: string, startUrl: string | undefined): string {
  if (!startUrl) return url;
  if (/^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?([/?#]|$)/.test(url)) return new URL(`http://${url}`).href;
  return URL.canParse(url, startUrl) ? new URL(url, startUrl).href : url;
}

/** `action` has its values filled in, and its locators as the screen spells them. */
export async function prepare(
  app: OpenApp,
  action: Action,
  screen: Observation,
  options: StepOptions,
): Promise<Prepared> {
  const { capabilities } = app.executor;
  const refusal = guardApp(action, screen, capabilities);
  if (refusal) return { refusal };

  const purpose = action.verb === "set" || action.verb === "type" || action.verb === "upload" ? "field" : "any";
  const locators: (Locator | undefined)[] = [
    "target" in action && action.verb !== "reveal" ? action.target : undefined,
  ];
  if (action.verb === "drag") locators.push(action.to);
  const targets: Located[] = [];
  for (const locator of locators.filter((each) => each !== undefined)) {
    const snap = options.snap && targets.length === 0 && action.verb !== "scroll" && action.verb !== "swipe";
    const found = await resolve(app, locator, screen, { purpose, snap });
    if (!found.found) {
      const { verdict, summary, hint } = found;
      return { located: targets[0], refusal: guardDialog(action, screen) ?? { verdict, summary, hint } };
    }
    targets.push({ node: found.node, point: found.point });
  }
  const [located, to] = "edge" in action && action.edge ? targets : targets.map((each) => insideSafeArea(each, screen));
  const typedInto = action.verb === "type" && !located ? treeOf(screen).focused : undefined;
  const node = located?.node ?? (typedInto?.editable ? typedInto : undefined);
  return {
    located,
    to,
    refusal:
      guardDialog(action, screen, located) ??
      (node && guardElement(action, node, screen, capabilities)) ??
      guardSafeArea(action, screen, located, to) ??
      (options.policy && (await guardExcluded(app, node, screen, options.policy))) ??
      (options.policy && guardPolicy(app, action, located?.node, screen, options.policy)),
  };
}

function spotOf(app: OpenApp, { node, point }: Located, screen: Observation, presses: boolean): Spot {
  if (!node) return { point: point ?? centre({ x: 0, y: 0, ...screen.viewport }) };
  // Accessibility presses a control, not the text on it. A browser's click goes to the text, as a person's does.
  const control =
    presses && app.executor.capabilities.surface !== "browser" ? treeOf(screen).controlOf(node) : undefined;
  if (!control || control === node) return { handle: node.handle, point };
  return { handle: control.handle, point: point ?? (node.visibility === "visible" ? centre(node.box) : undefined) };
}

/** The action with spots in place of its locators. */
export function exactAction(app: OpenApp, action: Action, { located, to }: Prepared, screen: Observation): ExactAction {
  return {
    ...action,
    ...(located && { target: spotOf(app, located, screen, action.verb === "press") }),
    ...(to && { to: spotOf(app, to, screen, false) }),
  } as ExactAction;
}
