import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ScreenFacts } from "../checks/facts.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import type { Picture } from "../core/finding.js";
import type { Point } from "../core/geometry.js";
import type { Observation } from "../core/observation.js";
import { refuseNewer } from "./read.js";
import { type FactsVersion1, upgradeFacts } from "./screen-version-1.js";

export const SCREEN_VERSION = 2;

/** `screens/<id>.json`: all that is needed to judge a screen again, or to tell it from another. */
export interface StoredScreen {
  schema_version: typeof SCREEN_VERSION;
  /** The key of its text, and the block hash of `picture`. */
  text: string;
  hash?: string;
  /** The same for two pictures of the whole page that agree in every byte. */
  pixels?: string;
  /** What was in view. */
  picture: Picture;
  /** Where the last press or hover left the pointer. */
  pointer?: Point;
  observation: Observation;
  facts: ScreenFacts;
}

type Version1 = Omit<StoredScreen, "schema_version" | "facts"> & { schema_version: 1; facts: FactsVersion1 };

export const screenFile = (id: string): string => `screens/${id}.json`;

export async function readScreen(folder: string, id: string): Promise<StoredScreen> {
  const file = join(folder, screenFile(id));
  const screen: StoredScreen | Version1 = await readFile(file, "utf8")
    .then(JSON.parse)
    .catch((error) => {
      throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
    });
  refuseNewer(screen, file, SCREEN_VERSION);
  if (screen.schema_version === SCREEN_VERSION) return screen;
  return { ...screen, schema_version: SCREEN_VERSION, facts: upgradeFacts(screen.facts) };
}
