// The first half of a step: resolve and guard. It sends nothing.
import type { Action, ExactAction, Locator, Spot } from "../core/action.js";
import type { StepOptions } from "../core/driver.js";
import { centre } from "../core/geometry.js";
import type { Observation } from "../core/observation.js";
import { treeOf } from "../snapshot/tree.js";
import { guardApp, guardDialog, guardElement } from "./guards.js";
import { guardPolicy } from "./policy.js";
import { resolve } from "./resolve.js";
import type { Aim, Ruling } from "./ruling.js";
import { aimInsideSafeArea, guardSafeArea } from "./safe-area.js";
import type { Scene } from "./scene.js";

export interface Prepared {
  aim?: Aim;
  to?: Aim;
  /** Set when the step must not be performed. */
  refusal?: Ruling;
}

/** An address as the browser would take it: whole, or relative to the first page. */
export function absoluteUrl(url: string, startUrl: string | undefined): string {
  if (!startUrl) return url;
  if (/^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?([/?#]|$)/.test(url)) return new URL(`http://${url}`).href;
  return URL.canParse(url, startUrl) ? new URL(url, startUrl).href : url;
}

/** `action` has its values filled in, and its locators as the screen spells them. */
export async function prepare(
  scene: Scene,
  action: Action,
  screen: Observation,
  options: StepOptions,
): Promise<Prepared> {
  const { capabilities } = scene.executor;
  const refusal = guardApp(action, screen, capabilities);
  if (refusal) return { refusal };

  const purpose = action.verb === "set" || action.verb === "type" || action.verb === "upload" ? "field" : "any";
  const locators: (Locator | undefined)[] = [
    "target" in action && action.verb !== "reveal" ? action.target : undefined,
  ];
  if (action.verb === "drag") locators.push(action.to);
  const aims: Aim[] = [];
  for (const locator of locators.filter((each) => each !== undefined)) {
    const snap = options.snap && aims.length === 0 && action.verb !== "scroll" && action.verb !== "swipe";
    const found = await resolve(scene, locator, screen, { purpose, snap });
    if (!found.found) {
      const { verdict, summary, hint } = found;
      return { aim: aims[0], refusal: guardDialog(action, screen) ?? { verdict, summary, hint } };
    }
    aims.push({ node: found.node, point: found.point });
  }
  const [aim, to] = "edge" in action && action.edge ? aims : aims.map((each) => aimInsideSafeArea(each, screen));
  const typedInto = action.verb === "type" && !aim ? treeOf(screen).focused : undefined;
  const node = aim?.node ?? (typedInto?.editable ? typedInto : undefined);
  return {
    aim,
    to,
    refusal:
      guardDialog(action, screen, aim) ??
      (node && guardElement(action, node, screen, capabilities)) ??
      guardSafeArea(action, screen, aim, to) ??
      (options.policy && guardPolicy(scene, action, aim?.node, screen, options.policy)),
  };
}

function spotOf(scene: Scene, { node, point }: Aim, screen: Observation, presses: boolean): Spot {
  if (!node) return { point: point ?? centre({ x: 0, y: 0, ...screen.viewport }) };
  // Accessibility presses a control, not the text on it. A browser's click goes to the text, as a person's does.
  const control =
    presses && scene.executor.capabilities.surface !== "browser" ? treeOf(screen).controlOf(node) : undefined;
  if (!control || control === node) return { handle: node.handle, point };
  return { handle: control.handle, point: point ?? (node.visibility === "visible" ? centre(node.box) : undefined) };
}

/** The action with spots in place of its locators. */
export function exactAction(scene: Scene, action: Action, { aim, to }: Prepared, screen: Observation): ExactAction {
  return {
    ...action,
    ...(aim && { target: spotOf(scene, aim, screen, action.verb === "press") }),
    ...(to && { to: spotOf(scene, to, screen, false) }),
  } as ExactAction;
}
