import type { Placed } from "../../checks/facts.js";
import { groupBy } from "../../core/group-by.js";
import type { UiNode } from "../../core/observation.js";
import type { Surveyed } from "../../core/paint-facts.js";
import { shorten } from "../../core/text.js";
import { treeOf } from "../../snapshot/tree.js";
import { type Shot, shows, surveyed } from "./camera.js";
import type { Scene } from "./live-screen.js";

/** An element, and what a check has on it. */
export interface Suspect<T> {
  subject: Surveyed;
  facts: T;
  /** Suspects with one likeness are one defect. Their shape, unless told. */
  likeness?: string;
  /** The picture that shows it, where that is not the page's. */
  shot?: Shot;
}

/** Of one defect on one screen, so many elements are named, and the rest are counted. */
const MOST_NAMED = 50;

/** Those that a picture shows come first. If none does, the first gets a close-up. */
async function withShots<T>({ page, camera }: Scene, group: Suspect<T>[]): Promise<Suspect<T>[]> {
  const all = group.map((suspect) => ({
    ...suspect,
    shot: suspect.shot ?? (shows(page, suspect.subject) ? page : undefined),
  }));
  const [first, ...rest] = [...all.filter(({ shot }) => shot), ...all.filter(({ shot }) => !shot)];
  if (!first) return [];
  const { subject } = first;
  const reachable = !first.shot && page && (subject.tucked || subject.box.y > 0);
  const close = reachable
    ? await camera.closeUp([subject.handle], async (shot, now) => {
        const box = surveyed(now, subject.handle)?.box ?? subject.box;
        return { ...first, shot, subject: { ...subject, box } };
      })
    : undefined;
  return [close ?? first, ...rest];
}

/** Gives suspects their selectors and pictures. */
export async function place<T extends object>(scene: Scene, suspects: readonly Suspect<T>[]): Promise<Placed<T>[]> {
  const named: (Suspect<T> & { more?: number })[] = [];
  for (const group of groupBy(suspects, ({ likeness, subject }) => likeness ?? subject.shape)) {
    const ordered = await withShots(scene, group);
    const more = Math.max(0, ordered.length - MOST_NAMED) || undefined;
    named.push(...ordered.slice(0, MOST_NAMED).map((suspect, index) => (index ? suspect : { ...suspect, more })));
  }
  if (named.length === 0) return [];
  const tree = treeOf(scene.observation);
  const nodes = named.map(({ subject: { handle, role, name, box } }): UiNode => {
    const listed = tree.get(handle);
    const own = role === "text" && listed?.name ? listed : { role, name: shorten(name, 200) };
    const text = role === "text" ? shorten(name, 200) : listed?.text;
    return { visibility: "visible", ...listed, handle, role: own.role, name: own.name, text, box };
  });
  const records = await scene.driver.records(nodes);
  const placed: Placed<T>[] = [];
  for (const [index, { subject, facts, shot, more }] of named.entries()) {
    const element = records[index];
    if (element) placed.push({ ...facts, element, shape: subject.shape, picture: await shot?.keep(), more });
  }
  return placed;
}
