import type { Episode } from "./episodes.js";

/** How many of the episodes that lead up to a kept one stay in each of the first guesses. */
const LEADS = [0, 1, 2, 4];

/** Whether the assertion fails as it did with only these episodes. Undefined once no more replays may be made. */
type StillFails = (episodes: readonly Episode[]) => Promise<boolean | undefined>;

/** The fewest episodes that a replay was seen to fail with, or undefined if it failed with no fewer than all. */
export async function cutDown(all: readonly Episode[], stillFails: StillFails): Promise<Episode[] | undefined> {
  let best: Episode[] | undefined;
  const tried = new Set<string>();
  let spent = false;
  const attempt = async (some: Episode[]): Promise<boolean> => {
    const key = some.map((episode) => all.indexOf(episode)).join();
    if (spent || some.length === all.length || tried.has(key)) return false;
    tried.add(key);
    const fails = await stillFails(some);
    spent = fails === undefined;
    if (fails) best = some;
    return fails === true;
  };
  for (const lead of LEADS) {
    if (await attempt(all.filter((_, at) => all.slice(at, at + lead + 1).some(({ kept }) => kept)))) break;
  }
  const spare = (): Episode[] => (best ?? all).filter(({ kept }) => !kept);
  for (let size = Math.ceil(spare().length / 2); size > 0 && !spent; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let at = 0; at < spare().length && !spent; ) {
      const dropped = spare().slice(at, at + size);
      if (!(await attempt((best ?? all).filter((episode) => !dropped.includes(episode))))) at += size;
    }
  }
  return best;
}
