// A toast goes away by itself, so a step that it is in the way of waits for that.
import { setTimeout as sleep } from "node:timers/promises";
import { area } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";

const TOAST = { longestMs: 8000, betweenLooksMs: 200, shareOfViewport: 0.25, controls: 2 };
const LIVE = /^(status|alert|log)$/;
const STAYS = /^(dialog|alertdialog|menu|listbox|tooltip|banner|navigation)$/;

/** It is small, and is either announced as a message or came with the last input. */
function isUnderToast(app: OpenApp, node: UiNode | undefined, screen: Observation): boolean {
  const tree = treeOf(screen);
  const cover = node?.visibility === "covered" ? tree.get(node.coveredBy) : undefined;
  if (!cover || area(cover.box) > area(screen.viewport) * TOAST.shareOfViewport) return false;
  const around = [cover, ...tree.ancestors(cover)];
  if (around.some(({ role }) => STAYS.test(role))) return false;
  if (around.some(({ role, name }) => LIVE.test(role) || (role === "region" && /notification/i.test(name))))
    return true;
  const isNew = app.beforeInput !== undefined && !treeOf(app.beforeInput).get(cover.handle);
  return isNew && !cover.actionable && tree.descendants(cover).filter((it) => it.actionable).length <= TOAST.controls;
}

/** True if a toast covered this element, and no longer does. */
export async function waitOutToast(app: OpenApp, handle: string, signal?: AbortSignal): Promise<boolean> {
  const covered = (screen: Observation): boolean => isUnderToast(app, treeOf(screen).get(handle), screen);
  if (!covered(await app.latest())) return false;
  for (const deadline = Date.now() + TOAST.longestMs; Date.now() < deadline && !signal?.aborted; ) {
    await sleep(TOAST.betweenLooksMs);
    if (!covered(await app.observe())) return true;
  }
  return false;
}
